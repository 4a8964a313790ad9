// Conversions between number formats.
#include "semantics/vector_alu.h"

namespace {
// Truncates and saturates. NaN gives 0.
template <class Integer, class Float> Integer convert_to_integer(Float value) {
  if (value >= Float(HIGHEST<Integer>)) return HIGHEST<Integer>;
  if (value <= Float(LOWEST<Integer>)) return LOWEST<Integer>;
  return value == value ? Integer(value) : 0;
}

u16 truncate_to_half(float value) {
  f16 rounded = value;
  return get_bits(rounded) - (get_absolute<float>(rounded) > get_absolute(value));
}

// Maps [0, 1], or [-1, 1] if Integer is signed, to the range of Integer.
template <class Integer> Integer convert_to_normalized(float value) {
  double clamped = clamp_value<float>(value, std::is_signed_v<Integer> ? -1 : 0, 1);
  return convert_to_integer<Integer>(__builtin_elementwise_roundeven(clamped * HIGHEST<Integer>));
}

u32 pack_halves(u16 low, u16 high) { return low | u32(high) << 16; }

template <class Integer, class Float> void define_integer_conversions(OpcodeTable &table) {
  using Host = std::conditional_t<sizeof(Float) == 8, double, float>;
  define_vector(table, {"v_cvt", TYPE_SUFFIX<Float>, TYPE_SUFFIX<Integer>}, [](Integer a) -> Float { return Host(a); });
  define_vector(table, {"v_cvt", TYPE_SUFFIX<Integer>, TYPE_SUFFIX<Float>},
                [](Float a) { return convert_to_integer<Integer, Host>(a); });
}

template <class Result, class Source> void define_float_conversion(OpcodeTable &table) {
  define_vector(table, {"v_cvt", TYPE_SUFFIX<Result>, TYPE_SUFFIX<Source>}, [](Source a) -> Result { return a; });
}

template <class Narrow, class Wide> void define_packing_conversions(OpcodeTable &table) {
  define_vector(table, {"v_cvt_pk", TYPE_SUFFIX<Narrow>, TYPE_SUFFIX<Wide>},
                [](Wide a, Wide b) { return pack_halves(saturate_integer<Narrow>(a), saturate_integer<Narrow>(b)); });
  define_vector(table, {"v_cvt_pknorm", TYPE_SUFFIX<Narrow>, "_f32"}, [](float a, float b) {
    return pack_halves(convert_to_normalized<Narrow>(a), convert_to_normalized<Narrow>(b));
  });
}
} // namespace

void define_vector_conversion(OpcodeTable &table) {
  define_integer_conversions<u16, f16>(table), define_integer_conversions<i16, f16>(table);
  define_integer_conversions<u32, float>(table), define_integer_conversions<i32, float>(table);
  define_integer_conversions<u32, double>(table), define_integer_conversions<i32, double>(table);
  define_float_conversion<f16, float>(table), define_float_conversion<float, f16>(table);
  define_float_conversion<double, float>(table), define_float_conversion<float, double>(table);
  define_packing_conversions<u16, u32>(table), define_packing_conversions<i16, i32>(table);
  define_vector(table, "v_cvt_pkrtz_f16_f32",
                [](float a, float b) { return pack_halves(truncate_to_half(a), truncate_to_half(b)); });
  define_vector(table, "v_cvt_flr_i32_f32", [](float a) { return convert_to_integer<i32>(__builtin_floorf(a)); });
  define_vector(table, "v_cvt_rpi_i32_f32", [](float a) { return convert_to_integer<i32>(__builtin_floor(a + 0.5)); });
  define_vector(table, "v_cvt_off_f32_i4", [](i32 a) { return extract_bits(a, 0, 4) / 16.0f; });
  define_vector(table, "v_cvt_f32_ubyte0", [](u32 a) -> float { return u8(a); });
  define_vector(table, "v_cvt_f32_ubyte1", [](u32 a) -> float { return u8(a >> 8); });
  define_vector(table, "v_cvt_f32_ubyte2", [](u32 a) -> float { return u8(a >> 16); });
  define_vector(table, "v_cvt_f32_ubyte3", [](u32 a) -> float { return u8(a >> 24); });
}
