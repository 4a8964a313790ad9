// Functions on single values that several families share.
#pragma once
#include "semantics/lanes.h"

template <class T> constexpr u32 BIT_COUNT = 8 * sizeof(T);

// Unlike std::min and std::max these return values, so that loops vectorize. They return a if either is NaN.
template <class T> constexpr T get_lesser(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T get_greater(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp_value(T value, T low, T high) { return get_lesser(get_greater(value, low), high); }
template <class T> T get_median(T a, T b, T c) {
  return get_greater(get_lesser(a, b), get_lesser(get_greater(a, b), c));
}

template <class T> constexpr T LOWEST = std::is_signed_v<T> ? T(T(1) << (BIT_COUNT<T> - 1)) : T(0);
template <class T> constexpr T HIGHEST = T(~LOWEST<T>);
template <class T, class Source> T saturate_integer(Source value) {
  return clamp_value<Source>(value, LOWEST<T>, HIGHEST<T>);
}

// Sign-extends the field if T is signed.
template <class T> T extract_bits(T value, u32 offset, u32 width) {
  if (!width) return 0;
  if (offset + width >= BIT_COUNT<T>) return value >> offset;
  return T(Bits<T>(value) << (BIT_COUNT<T> - offset - width)) >> (BIT_COUNT<T> - width);
}

template <class T> T build_bit_mask(u32 width, u32 offset) {
  return ((T(1) << width % BIT_COUNT<T>)-1) << offset % BIT_COUNT<T>;
}

// These three return -1 if there is no such bit.
template <class T> u32 find_lowest_one(T value) { return value ? std::countr_zero(value) : -1; }
template <class T> u32 count_leading_zeros(T value) { return value ? std::countl_zero(value) : -1; }
template <class T> u32 count_leading_sign_bits(T value) {
  return count_leading_zeros(Bits<T>(value < 0 ? ~value : value));
}

template <class T> struct FloatFormat {
  static constexpr u32 FRACTION_BIT_COUNT = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
  static constexpr Bits<T> SIGN = Bits<T>(1) << (BIT_COUNT<T> - 1);
  static constexpr Bits<T> SMALLEST_NORMAL = Bits<T>(1) << FRACTION_BIT_COUNT;
  static constexpr Bits<T> INFINITE = SIGN - SMALLEST_NORMAL;
  static constexpr Bits<T> QUIET = SMALLEST_NORMAL / 2;
  static constexpr i32 BIAS = INFINITE >> FRACTION_BIT_COUNT >> 1;
};

// These read the bits, so they do not depend on the denormal mode.
template <class T> Bits<T> get_bits(T value) { return __builtin_bit_cast(Bits<T>, value); }
template <class T> T make_float(Bits<T> bits) { return __builtin_bit_cast(T, bits); }
template <class T> Bits<T> get_sign(T value) { return get_bits(value) & FloatFormat<T>::SIGN; }
template <class T> Bits<T> get_magnitude(T value) { return get_bits(value) & ~FloatFormat<T>::SIGN; }
template <class T> T get_absolute(T value) { return make_float<T>(get_magnitude(value)); }
template <class T> i32 get_biased_exponent(T value) {
  return get_magnitude(value) >> FloatFormat<T>::FRACTION_BIT_COUNT;
}
template <class T> bool is_finite(T value) { return get_magnitude(value) < FloatFormat<T>::INFINITE; }
template <class T> bool is_nan(T value) { return get_magnitude(value) > FloatFormat<T>::INFINITE; }
template <class T> bool is_signaling(T value) { return is_nan(value) && !(get_bits(value) & FloatFormat<T>::QUIET); }
template <class T> T make_quiet(T value) { return make_float<T>(get_bits(value) | FloatFormat<T>::QUIET); }
template <class T> T flush_denormal(T value) {
  return get_biased_exponent(value) ? value : make_float<T>(get_sign(value));
}
template <class T> T get_power_of_two(i32 exponent) {
  return make_float<T>(Bits<T>(exponent + FloatFormat<T>::BIAS) << FloatFormat<T>::FRACTION_BIT_COUNT);
}

// The minimum or maximum of IEEE 754-2008, in which -0 is less than +0.
template <bool IS_MAXIMUM, class T> T select_extremum(T a, T b) {
  if (is_signaling(a)) return make_quiet(a);
  if (is_signaling(b)) return make_quiet(b);
  if (is_nan(a)) return b;
  if (is_nan(b)) return a;
  auto get_rank = [](T value) -> Bits<T> {
    return get_sign(value) ? ~get_bits(value) : get_bits(value) | FloatFormat<T>::SIGN;
  };
  return (get_rank(a) < get_rank(b)) == IS_MAXIMUM ? b : a;
}
template <class T> T get_minimum(T a, T b) { return select_extremum<false>(a, b); }
template <class T> T get_maximum(T a, T b) { return select_extremum<true>(a, b); }
