// The operations of generated programs. Each is defined, bit for bit, for all operands.
#include <hip/hip_runtime.h>

#include <cstdint>
#include <type_traits>

using u8 = uint8_t;
using i8 = int8_t;
using u16 = uint16_t;
using i16 = int16_t;
using u32 = uint32_t;
using i32 = int32_t;
using u64 = uint64_t;
using i64 = int64_t;
using f16 = _Float16;
using f32 = float;
using f64 = double;

#define SHARED_CODE __host__ __device__
#define OPERATION template <class T> SHARED_CODE inline

template <class T> constexpr bool is_float = !std::is_integral_v<T>;
template <class T> constexpr u32 bit_count = 8 * sizeof(T);
template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, u64,
                                std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;
// The type in which arithmetic on T wraps or rounds, and does not overflow.
template <class T> using Arithmetic = std::conditional_t<is_float<T>, T, std::conditional_t<sizeof(T) == 8, u64, u32>>;

// The sign and the payload of a NaN are unspecified, so no operation reveals them.
OPERATION Bits<T> get_bits(T a) { return a != a ? Bits<T>(1) : __builtin_bit_cast(Bits<T>, a); }
OPERATION T cast_bits(u64 bits) {
  T value = __builtin_bit_cast(T, Bits<T>(bits));
  return value != value ? T(3) : value;
}

OPERATION T add(T a, T b) { return T(Arithmetic<T>(a) + Arithmetic<T>(b)); }
OPERATION T subtract(T a, T b) { return T(Arithmetic<T>(a) - Arithmetic<T>(b)); }
OPERATION T multiply(T a, T b) { return T(Arithmetic<T>(a) * Arithmetic<T>(b)); }
OPERATION T negate(T a) { return T(-Arithmetic<T>(a)); }
OPERATION T multiply_add(T a, T b, T c) { return add(multiply(a, b), c); }

// For integers only: clang 21 compiles `a < 0.0 ? a : 0.0` to v_min, which is wrong for -0.
OPERATION T select_smaller(T a, T b) { return a < b ? a : b; }
OPERATION T select_larger(T a, T b) { return a > b ? a : b; }
OPERATION T clamp_value(T a, T b, T c) { return select_smaller(select_larger(a, b), c); }

OPERATION T and_bits(T a, T b) { return a & b; }
OPERATION T or_bits(T a, T b) { return a | b; }
OPERATION T xor_bits(T a, T b) { return a ^ b; }
OPERATION T invert_bits(T a) { return ~a; }
OPERATION T select_bits(T mask, T a, T b) { return (mask & a) | (~mask & b); }
OPERATION T shift_left(T a, T b) { return T(Arithmetic<T>(a) << (u32(b) % bit_count<T>)); }
OPERATION T shift_right(T a, T b) { return a >> (u32(b) % bit_count<T>); }
OPERATION T rotate_left(T a, T b) { return shift_left(a, b) | shift_right<Bits<T>>(a, negate(b)); }
OPERATION T extract_field(T a, T b, T c) { return shift_right(a, b) & subtract(shift_left(T(1), c), T(1)); }
OPERATION T divide_integers(T a, T b) { return b == 0 || b == T(-1) ? a : a / b; }
OPERATION T get_remainder(T a, T b) { return b == 0 || b == T(-1) ? a : a % b; }
OPERATION T get_distance(T a, T b) { return a < b ? subtract(b, a) : subtract(a, b); }
OPERATION T multiply_high(T a, T b) {
  using Wide = std::conditional_t<sizeof(T) == 8, unsigned __int128, u64>;
  return T(Wide(a) * Wide(b) >> bit_count<T>);
}
OPERATION T multiply_24_bits(T a, T b) { return multiply(T(a >> bit_count<T> / 4), T(b >> bit_count<T> / 4)); }
// On gfx8, clang 21 drops the clamp of a 32-bit addition or subtraction when it folds a literal into it.
OPERATION void prevent_constant_folding(T &a, T &b) {
#ifdef __HIP_DEVICE_COMPILE__
  if constexpr (sizeof(T) == 4) asm("" : "+v"(a), "+v"(b));
#endif
}
OPERATION T add_saturating(T a, T b) {
  prevent_constant_folding(a, b);
  T sum;
  return __builtin_add_overflow(a, b, &sum) ? T(Bits<T>(-1) >> std::is_signed_v<T>) : sum;
}
OPERATION T subtract_saturating(T a, T b) {
  prevent_constant_folding(a, b);
  return a > b ? subtract(a, b) : T(0);
}
OPERATION T count_ones(T a) { return __builtin_popcountll(Bits<T>(a)); }
OPERATION T count_leading_zeros(T a) { return a ? __builtin_clzll(Bits<T>(a)) : -1; }
OPERATION T count_trailing_zeros(T a) { return a ? __builtin_ctzll(Bits<T>(a)) : -1; }
OPERATION T reverse_bits(T a) { return T(__builtin_bitreverse64(a) >> (64 - bit_count<T>)); }
OPERATION T reverse_bytes(T a) { return T(__builtin_bswap64(a) >> (64 - bit_count<T>)); }

#define FLOAT_BUILTIN(name, ...)                                                                                       \
  (sizeof(T) == 8 ? T(__builtin_##name(__VA_ARGS__)) : T(__builtin_##name##f(__VA_ARGS__)))
OPERATION T get_magnitude(T a) { return FLOAT_BUILTIN(fabs, a); }
OPERATION T round_down(T a) { return FLOAT_BUILTIN(floor, a); }
OPERATION T round_up(T a) { return FLOAT_BUILTIN(ceil, a); }
OPERATION T round_toward_zero(T a) { return FLOAT_BUILTIN(trunc, a); }
OPERATION T round_to_even(T a) { return FLOAT_BUILTIN(rint, a); }
OPERATION T copy_sign(T a, T b) { return b != b ? a : FLOAT_BUILTIN(copysign, a, b); }
// fmin and fmax may return either zero, and adding +0 gives +0 for both.
OPERATION T get_minimum(T a, T b) { return add(FLOAT_BUILTIN(fmin, a, b), T(0)); }
OPERATION T get_maximum(T a, T b) { return add(FLOAT_BUILTIN(fmax, a, b), T(0)); }
OPERATION T saturate_float(T a) { return get_minimum(get_maximum(a, T(0)), T(1)); }
// clang 17 does not round a float32 square root correctly. The factor keeps this one in float64.
OPERATION T get_scaled_square_root(T a) { return T(__builtin_sqrt(3 * f64(get_magnitude(a)))); }
// The next three are correctly rounded only in float32 and float64.
OPERATION T divide_floats(T a, T b) { return a / b; }
OPERATION T fuse_multiply_add(T a, T b, T c) { return FLOAT_BUILTIN(fma, a, b, c); }
OPERATION T scale_float(T a, T b) { return FLOAT_BUILTIN(ldexp, a, i8(get_bits(b))); }

template <class T, class Source> SHARED_CODE inline T convert(Source a) {
  if constexpr (is_float<Source> && !is_float<T>) {
    f64 limit = f64(u64(1) << (bit_count<T> - 1)) * (std::is_signed_v<T> ? 1 : 2);
    if (!(f64(a) < limit && f64(a) > (std::is_signed_v<T> ? -limit : -1))) return T(get_bits(a));
  }
  return T(a);
}

// Each step is a bijection of `checksum`, so a difference persists.
OPERATION void update_checksum(u32 &checksum, T value) {
  u64 bits = get_bits(value);
  checksum = (checksum << 5 | checksum >> 27) * 9 + u32(bits) + u32(bits >> 32) * 3;
}

// The pointer is generic: a caller passes LDS, scratch or global memory.
OPERATION __attribute__((noinline)) T exchange_through_pointer(T *pointer, T value) {
  T previous = *pointer;
  *pointer = value;
  return previous;
}

OPERATION T compare_and_swap(T *pointer, T expected, T value) {
  __atomic_compare_exchange_n(pointer, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}
