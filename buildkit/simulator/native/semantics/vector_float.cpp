// Vector floating-point arithmetic. The host rounds and flushes as the opcode's FloatMode says.
#include "semantics/vector_alu.h"

namespace {
// The type in which the host computes. For f16, rounding first to float changes no result of + - * / or sqrt.
template <class T> using Host = std::conditional_t<sizeof(T) == 8, double, float>;

// Rounds to odd first, so that the second rounding gives the correctly rounded result.
f16 round_to_half(double value) {
  float rounded = value;
  u32 truncated_bits = get_bits(rounded) - (get_absolute<double>(rounded) > get_absolute(value));
  return make_float<float>(truncated_bits | (rounded != value));
}

template <class T> T fuse_multiply_add(T a, T b, T c) {
  if constexpr (sizeof(T) == 2)
    return round_to_half(double(float(a) * float(b)) + float(c));
  else
    return __builtin_elementwise_fma(a, b, c);
}

template <class T> T compute_square_root(T value) {
  if constexpr (sizeof(T) == 8)
    return __builtin_sqrt(value);
  else
    return __builtin_sqrtf(value);
}

template <class T> T scale_by_power_of_two(T value, i32 exponent) {
  if constexpr (sizeof(T) == 8) {

    if (exponent > -1023 && exponent < 1024) return value * get_power_of_two<double>(exponent);
    if (value == 0 || !is_finite(value)) return value * 0.5;
    // The product is exact in __float128, so it is rounded once.
    __float128 factor = get_power_of_two<double>(clamp_value(exponent / 3, -1000, 1000));
    return double(value * factor * factor * factor * get_power_of_two<double>(exponent % 3));
  } else {
    double product = double(float(value)) * get_power_of_two<double>(clamp_value(exponent, -400, 400));
    if constexpr (sizeof(T) == 2)
      return round_to_half(product);
    else
      return product;
  }
}

template <class T> struct Decomposition {
  T mantissa;
  i32 exponent;
};

// As frexp. The exponent of an infinity or a NaN is 0.
template <class T> Decomposition<T> decompose_float(T value) {
  using Format = FloatFormat<T>;
  constexpr i32 NORMALIZING_EXPONENT = Format::FRACTION_BIT_COUNT + 1;
  i32 scale_exponent = get_biased_exponent(value) ? 0 : NORMALIZING_EXPONENT;
  T normalized = value * get_power_of_two<T>(scale_exponent);
  if (normalized == 0 || !is_finite(normalized)) return {normalized, 0};
  return {make_float<T>((get_bits(normalized) & ~Format::INFINITE) | get_bits(T(0.5))),
          get_biased_exponent(normalized) - (Format::BIAS - 1) - scale_exponent};
}

// Returns sin(2 pi (turns + quarter_turns / 4)). The hardware treats an argument outside [-256, 256] as 0.
float compute_sine(float turns, int quarter_turns) {
  if (!is_finite(turns)) return turns - turns;
  // The product keeps the sign, and flushes a denormal that compares equal to 0.
  if (turns == 0 && !quarter_turns) return turns * 2;
  double angle = (get_absolute(turns) > 256 ? 0.0 : turns) + 0.25 * quarter_turns;
  angle -= __builtin_roundeven(angle);
  // Reflecting into [-1/4, 1/4] makes the zeros exact.
  if (get_absolute(angle) > 0.25) angle = __builtin_copysign(0.5, angle) - angle;
  return __builtin_sin(6.283185307179586 * angle);
}

// Returns a segment of 53 bits of 2/pi, scaled for the range reduction of value.
double get_two_over_pi_segment(double value, u32 segment) {
  static constexpr u64 FRACTION_WORDS[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
      0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
      0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000,
  };
  auto get_word = [](u32 index) { return index < std::size(FRACTION_WORDS) ? FRACTION_WORDS[index] : 0; };
  i32 exponent = get_biased_exponent(value), shift = (segment & 31) * 53 + get_greater(exponent - 1077, 0);
  auto window = (unsigned __int128)get_word(shift / 64) << 64 | get_word(shift / 64 + 1);
  u64 bits = window << shift % 64 >> (128 - 53);
  return scale_by_power_of_two(double(bits), -53 - shift + (exponent >= 1968 ? 128 : 0));
}

// On gfx8 these keep denormals in every mode.
template <class Function> void define_selection(OpcodeTable &table, const Mnemonic &mnemonic, Function function) {
  Opcode &opcode = define_vector(table, mnemonic, function);
  opcode.float_mode = FloatMode::PRESERVE;
  opcode.selects_source = true;
}

// For all three widths.
template <class T> void define_common_operations(OpcodeTable &table) {
  using H = Host<T>;
  using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
  const char *suffix = TYPE_SUFFIX<T>;
  define_frequent_vector(table, {"v_add", suffix}, [](T a, T b) -> T { return a + b; });
  define_frequent_vector(table, {"v_mul", suffix}, [](T a, T b) -> T { return a * b; });
  define_frequent_vector(table, {"v_fma", suffix}, [](T a, T b, T c) { return fuse_multiply_add(a, b, c); });
  define_selection(table, {"v_min", suffix}, [](T a, T b) { return get_minimum(a, b); });
  define_selection(table, {"v_max", suffix}, [](T a, T b) { return get_maximum(a, b); });
  define_vector(table, {"v_trunc", suffix}, [](T a) -> T { return __builtin_elementwise_trunc(H(a)); });
  define_vector(table, {"v_ceil", suffix}, [](T a) -> T { return __builtin_elementwise_ceil(H(a)); });
  define_vector(table, {"v_floor", suffix}, [](T a) -> T { return __builtin_elementwise_floor(H(a)); });
  define_vector(table, {"v_rndne", suffix}, [](T a) -> T { return __builtin_elementwise_roundeven(H(a)); });
  define_vector(table, {"v_fract", suffix}, [](T a) {
    T fraction = H(a) - __builtin_elementwise_floor(H(a));
    return fraction >= 1 ? make_float<T>(get_bits(T(1)) - 1) : fraction;
  });
  define_vector(table, {"v_ldexp", suffix}, [](T a, Exponent b) { return scale_by_power_of_two(a, b); });
  define_vector(table, {"v_frexp_mant", suffix}, [](T a) -> T { return decompose_float<H>(a).mantissa; });
  define_vector(table, {"v_frexp_exp", TYPE_SUFFIX<Exponent>, suffix},
                [](T a) -> Exponent { return decompose_float<H>(a).exponent; });
}

// The hardware approximates these to 1 ulp (f64: far less closely). The host's results are closer.
template <class T> void define_transcendentals(OpcodeTable &table) {
  using H = Host<T>;
  const char *suffix = TYPE_SUFFIX<T>;
  auto define_flushing = [&](const char *name, auto function) {
    Opcode &opcode = define_vector(table, {name, suffix}, function);
    if (sizeof(T) == 4) opcode.float_mode = FloatMode::FLUSH;
  };
  auto compute_reciprocal = [](T a) -> T { return 1 / H(a); };
  define_flushing("v_rcp", compute_reciprocal);
  if (sizeof(T) == 4) define_flushing("v_rcp_iflag", compute_reciprocal);
  define_flushing("v_sqrt", [](T a) -> T { return compute_square_root<H>(a); });
  define_flushing("v_rsq", [](T a) -> T { return H(1 / compute_square_root<double>(H(a))); });
  if constexpr (sizeof(T) < 8) {
    define_flushing("v_exp", [](T a) -> T { return __builtin_exp2f(a); });
    define_flushing("v_log", [](T a) -> T { return __builtin_log2f(flush_denormal<float>(a)); });
    define_vector(table, {"v_sin", suffix}, [](T a) -> T { return compute_sine(a, 0); });
    define_vector(table, {"v_cos", suffix}, [](T a) -> T { return compute_sine(a, 1); });
  }
}

// The inner loop of an sgemm is bound by the host's loads. Its consecutive multiply-adds mostly share a factor, so this
// handler keeps one in host registers.
i64 execute_multiply_add_run(Wave &wave, Instruction &instruction, i64 budget) {
  if (!can_write_whole_rows(wave, instruction)) [[unlikely]]
    [[clang::musttail]] return execute_any_vector(wave, instruction, budget);
  using FloatGroup = float __attribute__((vector_size(sizeof(LaneGroup))));
  constexpr u32 NO_FACTOR = ~0u;
  auto get_groups = [&](u32 offset) { return reinterpret_cast<FloatGroup *>(wave.vgprs->dwords + offset); };
  FloatGroup factors[LANE_GROUP_COUNT] = {};
  u32 factor_offset = NO_FACTOR;
  Instruction *current = &instruction;
  auto offsets = bit_cast<u64>(current->vgpr_offsets);
  for (bool is_last = false; !is_last; budget--) {
    auto get_offset = [&](u32 index) -> u32 { return u16(offsets >> 16 * index); };
    u32 result_offset = get_offset(0), first_offset = get_offset(1), second_offset = get_offset(2),
        addend_offset = get_offset(3);
    // The next instruction is read first, because a host that disables speculative store bypass delays loads after
    // stores.
    current = current->next;
    __builtin_prefetch(current + PREFETCH_DISTANCE);
    is_last = current->get_handler() != execute_multiply_add_run;
    if (!is_last) offsets = bit_cast<u64>(current->vgpr_offsets);
    if (first_offset != factor_offset && second_offset != factor_offset) {
      factor_offset = second_offset;
#pragma unroll
      for (u32 group = 0; group < LANE_GROUP_COUNT; group++) factors[group] = get_groups(factor_offset)[group];
    }
    FloatGroup *results = get_groups(result_offset), *addends = get_groups(addend_offset);
    FloatGroup *other_factors = get_groups(first_offset ^ second_offset ^ factor_offset), sums[LANE_GROUP_COUNT];
#pragma unroll
    for (u32 group = 0; group < LANE_GROUP_COUNT; group++)
      sums[group] = other_factors[group] * factors[group] + addends[group];
#pragma unroll
    for (u32 group = 0; group < LANE_GROUP_COUNT; group++) results[group] = sums[group];
    if (result_offset == factor_offset) factor_offset = NO_FACTOR;
  }
  budget++;
  CONTINUE_AT(current);
}

// For f16 and f32.
template <class T> void define_narrow_operations(OpcodeTable &table) {
  const char *suffix = TYPE_SUFFIX<T>;
  define_vector(table, {"v_sub", suffix}, [](T a, T b) -> T { return a - b; });
  define_vector(table, {"v_subrev", suffix}, [](T a, T b) -> T { return b - a; });
  // These round the product, and flush denormals in every mode. Their operands are in the same order in assembly.
  for (const char *name : {"v_mad", "v_mac", "v_madmk", "v_madak"}) {
    Opcode &opcode = define_vector(table, {name, suffix}, [](T a, T b, T c) -> T {
      T product = a * b;
      return (sizeof(T) == 2 ? flush_denormal(product) : product) + c;
    });
    opcode.reads_destination = std::string_view(name) == "v_mac";
    if (sizeof(T) == 2)
      opcode.flushes_half_denormals = true;
    else
      opcode.float_mode = FloatMode::FLUSH, opcode.vgpr_only_handler = execute_multiply_add_run;
  }
}

float multiply_legacy(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }

void define_single_operations(OpcodeTable &table) {

  define_selection(table, "v_min3_f32", [](float a, float b, float c) { return get_minimum(get_minimum(a, b), c); });
  define_selection(table, "v_max3_f32", [](float a, float b, float c) { return get_maximum(get_maximum(a, b), c); });
  define_selection(table, "v_med3_f32", [](float a, float b, float c) {
    float lesser = get_minimum(a, b);
    if (is_nan(a) || is_nan(b) || is_nan(c)) return get_minimum(lesser, c);
    return get_maximum(lesser, get_minimum(get_maximum(a, b), c));
  });
  define_vector(table, "v_mul_legacy_f32", [](float a, float b) { return multiply_legacy(a, b); });
  define_vector(table, "v_mad_legacy_f32", [](float a, float b, float c) {
    return multiply_legacy(a, b) + c;
  }).float_mode = FloatMode::FLUSH;
}
} // namespace

void define_vector_float(OpcodeTable &table) {
  define_common_operations<f16>(table), define_common_operations<float>(table), define_common_operations<double>(table);
  define_transcendentals<f16>(table), define_transcendentals<float>(table), define_transcendentals<double>(table);
  define_narrow_operations<f16>(table), define_narrow_operations<float>(table);
  define_single_operations(table);
  define_vector(table, "v_trig_preop_f64", [](double a, u32 b) { return get_two_over_pi_segment(a, b); });
}
