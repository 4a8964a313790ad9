// The steps of IEEE division: v_div_scale moves the operands away from the limits of the exponent range, Newton-Raphson
// iterations refine v_rcp, v_div_fmas undoes the scaling in the last iteration, and v_div_fixup handles special values.
#include "semantics/vector_alu.h"

namespace {
template <class T> constexpr i32 SCALE_EXPONENT = sizeof(T) == 4 ? 64 : 128;

// value is the denominator or the numerator. The flag is set if only one of them is scaled, which scales the quotient.
template <class T> WithFlag<T> scale_division_operand(T value, T denominator, T numerator) {
  using Format = FloatFormat<T>;
  constexpr i32 LARGE_QUOTIENT_EXPONENT = sizeof(T) == 4 ? 96 : 768, TINY_NUMERATOR_EXPONENT = sizeof(T) == 4 ? 23 : 53;
  T up = get_power_of_two<T>(SCALE_EXPONENT<T>), down = get_power_of_two<T>(-SCALE_EXPONENT<T>);
  bool is_quotient_large = get_biased_exponent(numerator) - get_biased_exponent(denominator) >= LARGE_QUOTIENT_EXPONENT;
  bool is_quotient_denormal = !get_biased_exponent(numerator / denominator);
  bool is_reciprocal_denormal = get_absolute(denominator) > get_power_of_two<T>(Format::BIAS - 1);
  T factor = 1;
  bool scales_quotient = false;
  if (numerator == 0 || denominator == 0) {
    factor = make_float<T>(Format::INFINITE | Format::QUIET);
  } else if (is_quotient_large) {
    factor = value == denominator ? up : 1, scales_quotient = true;
  } else if (!get_biased_exponent(denominator)) {
    factor = up;
  } else if (is_reciprocal_denormal) {
    factor = !is_quotient_denormal || value == denominator ? down : 1, scales_quotient = is_quotient_denormal;
  } else if (is_quotient_denormal) {
    factor = value == numerator ? up : 1, scales_quotient = true;
  } else if (get_biased_exponent(numerator) <= TINY_NUMERATOR_EXPONENT) {
    factor = up;
  }
  return {value * factor, scales_quotient};
}

// A lane whose flag is set rounds once, after scaling. The addend, the scaled quotient, gives the direction.
template <class T>
void fuse_and_unscale(u32 *result, u32 *flags, const u32 *first, const u32 *second, const u32 *third) {
  using Exact = std::conditional_t<sizeof(T) == 4, double, __float128>;
  Rows<sizeof(T) / 4> buffer;
  FOR_EACH_LANE (lane)
    store_lane(
        buffer, lane,
        __builtin_elementwise_fma(load_lane<T>(first, lane), load_lane<T>(second, lane), load_lane<T>(third, lane)));
  FOR_EACH_LANE_IN (lane, pack_mask(flags)) {
    T addend = load_lane<T>(third, lane);
    T factor = get_power_of_two<T>(get_biased_exponent(addend) > FloatFormat<T>::BIAS ? SCALE_EXPONENT<T>
                                                                                      : -SCALE_EXPONENT<T>);
    store_lane(buffer, lane, T((Exact(load_lane<T>(first, lane)) * load_lane<T>(second, lane) + addend) * factor));
  }
  __builtin_memcpy(result, &buffer, sizeof buffer);
}

template <class T> T fix_quotient(T quotient, T denominator, T numerator) {
  using Format = FloatFormat<T>;
  constexpr i32 UNDERFLOW_EXPONENT = -Format::BIAS - i32(Format::FRACTION_BIT_COUNT);
  Bits<T> sign = get_sign(denominator) ^ get_sign(numerator);
  if (is_nan(numerator)) return make_quiet(numerator);
  if (is_nan(denominator)) return make_quiet(denominator);
  bool is_infinite = denominator == 0 || !is_finite(numerator), is_zero = numerator == 0 || !is_finite(denominator);
  if (is_infinite && is_zero) return make_float<T>(Format::SIGN | Format::INFINITE | Format::QUIET);
  if (is_infinite) return make_float<T>(sign | Format::INFINITE);
  bool underflows =
      sizeof(T) > 2 && get_biased_exponent(numerator) - get_biased_exponent(denominator) < UNDERFLOW_EXPONENT;
  if (is_zero || underflows) return make_float<T>(sign);
  // The iterations turn an overflow into a NaN.
  return make_float<T>(sign | get_lesser(get_magnitude(quotient), Format::INFINITE));
}

template <class T> void define_division_steps(OpcodeTable &table) {
  const char *suffix = TYPE_SUFFIX<T>;
  define_vector(table, {"v_div_fixup", suffix}, [](T a, T b, T c) { return fix_quotient(a, b, c); });
  if constexpr (sizeof(T) > 2) {
    define_vector(table, {"v_div_scale", suffix}, [](T a, T b, T c) { return scale_division_operand(a, b, c); });
    Opcode &opcode =
        define_vector_opcode(table, {"v_div_fmas", suffix}, VECTOR_SIGNATURE<T, T, T, T>, fuse_and_unscale<T>);
    opcode.reads_vcc = true;
  }
}
} // namespace

void define_vector_division(OpcodeTable &table) {
  define_division_steps<f16>(table), define_division_steps<float>(table), define_division_steps<double>(table);
}
