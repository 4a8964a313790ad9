// Vector integer arithmetic and bit manipulation.
#include "semantics/vector_alu.h"

namespace {
// Extends the low 24 bits according to the signedness of T.
template <class T> T extend_24_bits(T value) { return T(u32(value) << 8) >> 8; }
template <class T> using Widened = std::conditional_t<std::is_signed_v<T>, i64, u64>;
template <class T> Widened<T> multiply_24_bits(T a, T b) { return Widened<T>(extend_24_bits(a)) * extend_24_bits(b); }

WithFlag<u32> add_with_carry(u32 a, u32 b, u32 carry) { return {a + b + carry, a + b < a || a + b + carry < carry}; }
WithFlag<u32> subtract_with_borrow(u32 a, u32 b, u32 borrow) { return {a - b - borrow, a < b || a - b < borrow}; }
template <class T> T add_saturated(T a, T b) { return T(a + b) < a ? HIGHEST<T> : a + b; }
template <class T> T subtract_saturated(T a, T b) { return a < b ? 0 : a - b; }

u32 permute_bytes(u32 high, u32 low, u32 selectors) {
  u32 result = 0;
#pragma unroll
  for (u32 shift = 0; shift < 32; shift += 8) {
    u32 selector = selectors >> shift & 255;
    // 0 to 7 select a byte, 8 to 11 the sign of a 16-bit word, 12 zeros and the rest ones.
    u32 byte = (selector & 4 ? high : low) >> 8 * (selector & 3);
    u32 sign = -((selector & 2 ? high : low) >> (16 * (selector & 1) + 15) & 1);
    result |= ((selector < 8 ? byte : selector < 12 ? sign : selector == 12 ? 0 : 255) & 255) << shift;
  }
  return result;
}

// Sums the absolute differences of the fields. With SKIPS_ZERO, a field that is 0 in b does not count.
template <class Field, bool SKIPS_ZERO = false> u32 sum_absolute_differences(u32 a, u32 b) {
  u32 sum = 0;
#pragma unroll
  for (u32 shift = 0; shift < 32; shift += BIT_COUNT<Field>) {
    u32 first = Field(a >> shift), second = Field(b >> shift);
    sum += SKIPS_ZERO && !second ? 0 : get_greater(first, second) - get_lesser(first, second);
  }
  return sum;
}

u32 average_bytes(u32 a, u32 b, u32 rounding_bits) {
  constexpr u32 LOW_BITS = 0x01010101;
  return (a & b) + ((a ^ b) >> 1 & ~(LOW_BITS << 7)) + ((a ^ b) & rounding_bits & LOW_BITS);
}

template <class T> void define_shifts(OpcodeTable &table) {
  using Signed = std::make_signed_t<T>;
  using Count = std::conditional_t<sizeof(T) == 2, u16, u32>;
  define_vector(table, {"v_lshlrev", BITS_SUFFIX<T>}, [](Count a, T b) -> T { return b << a % BIT_COUNT<T>; });
  define_vector(table, {"v_lshrrev", BITS_SUFFIX<T>}, [](Count a, T b) -> T { return b >> a % BIT_COUNT<T>; });
  define_vector(table, {"v_ashrrev", TYPE_SUFFIX<Signed>},
                [](Count a, Signed b) -> T { return b >> a % BIT_COUNT<T>; });
}

void define_bit_operations(OpcodeTable &table) {
  define_shifts<u16>(table), define_shifts<u32>(table), define_shifts<u64>(table);
  define_frequent_vector(table, "v_mov_b32", [](u32 a) { return a; });
  define_frequent_vector(table, "v_cndmask_b32", [](u32 a, u32 b, LaneBit c) { return (b & c.flag) | (a & ~c.flag); });
  define_vector(table, "v_not_b32", [](u32 a) { return ~a; });
  define_vector(table, "v_and_b32", [](u32 a, u32 b) { return a & b; });
  define_vector(table, "v_or_b32", [](u32 a, u32 b) { return a | b; });
  define_vector(table, "v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
  define_vector(table, "v_bfrev_b32", [](u32 a) { return __builtin_bitreverse32(a); });
  define_vector(table, "v_ffbl_b32", [](u32 a) { return find_lowest_one(a); });
  define_vector(table, "v_ffbh_u32", [](u32 a) { return count_leading_zeros(a); });
  define_vector(table, "v_ffbh_i32", [](i32 a) { return count_leading_sign_bits(a); });
  define_vector(table, "v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  define_vector(table, "v_bfm_b32", [](u32 a, u32 b) { return build_bit_mask<u32>(a, b); });
  define_vector(table, "v_bfi_b32", [](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); });
  define_vector(table, "v_alignbit_b32", [](u32 a, u32 b, u32 c) { return a << 1 << (~c & 31) | b >> (c & 31); });
  define_vector(table, "v_alignbyte_b32", [](u32 a, u32 b, u32 c) -> u32 { return (u64(a) << 32 | b) >> 8 * (c & 3); });
  define_vector(table, "v_perm_b32", [](u32 a, u32 b, u32 c) { return permute_bytes(a, b, c); });
}

void define_additions(OpcodeTable &table) {
  using Sum = WithFlag<u32>;
  define_saturation(define_vector(table, "v_add_u16", [](u16 a, u16 b) -> u16 { return a + b; }),
                    [](u16 a, u16 b) { return add_saturated(a, b); });
  define_saturation(define_vector(table, "v_sub_u16", [](u16 a, u16 b) -> u16 { return a - b; }),
                    [](u16 a, u16 b) { return subtract_saturated(a, b); });
  define_saturation(define_vector(table, "v_subrev_u16", [](u16 a, u16 b) -> u16 { return b - a; }),
                    [](u16 a, u16 b) { return subtract_saturated(b, a); });
  // Later generations add _co to these six mnemonics, and reuse the first three for forms without a carry.
  if (table.generation != Generation::GFX8) return;
  define_saturation(define_frequent_vector(table, "v_add_u32", [](u32 a, u32 b) { return add_with_carry(a, b, 0); }),
                    [](u32 a, u32 b) { return Sum{add_saturated(a, b), a + b < a}; });
  define_saturation(define_vector(table, "v_sub_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, 0); }),
                    [](u32 a, u32 b) { return Sum{subtract_saturated(a, b), a < b}; });
  define_saturation(define_vector(table, "v_subrev_u32", [](u32 a, u32 b) { return subtract_with_borrow(b, a, 0); }),
                    [](u32 a, u32 b) { return Sum{subtract_saturated(b, a), b < a}; });
  define_frequent_vector(table, "v_addc_u32",
                         [](u32 a, u32 b, LaneBit c) { return add_with_carry(a, b, c.get_bit()); });
  define_vector(table, "v_subb_u32", [](u32 a, u32 b, LaneBit c) { return subtract_with_borrow(a, b, c.get_bit()); });
  define_vector(table, "v_subbrev_u32",
                [](u32 a, u32 b, LaneBit c) { return subtract_with_borrow(b, a, c.get_bit()); });
}

template <class T> void define_16_bit_operations(OpcodeTable &table) {
  const char *suffix = TYPE_SUFFIX<T>;
  define_vector(table, {"v_min", suffix}, [](T a, T b) { return get_lesser(a, b); });
  define_vector(table, {"v_max", suffix}, [](T a, T b) { return get_greater(a, b); });
  define_saturation(define_vector(table, {"v_mad", suffix}, [](T a, T b, T c) -> T { return u32(a) * b + c; }),
                    [](T a, T b, T c) { return saturate_integer<T>(i64(a) * b + c); });
}

template <class T> void define_32_bit_operations(OpcodeTable &table) {
  const char *suffix = TYPE_SUFFIX<T>, *suffix_24 = std::is_signed_v<T> ? "_i24" : "_u24";
  define_vector(table, {"v_min", suffix}, [](T a, T b) { return get_lesser(a, b); });
  define_vector(table, {"v_max", suffix}, [](T a, T b) { return get_greater(a, b); });
  define_vector(table, {"v_min3", suffix}, [](T a, T b, T c) { return get_lesser(get_lesser(a, b), c); });
  define_vector(table, {"v_max3", suffix}, [](T a, T b, T c) { return get_greater(get_greater(a, b), c); });
  define_vector(table, {"v_med3", suffix}, [](T a, T b, T c) { return get_median(a, b, c); });
  define_vector(table, {"v_bfe", suffix}, [](T a, u32 b, u32 c) { return extract_bits(a, b & 31, c & 31); });
  define_vector(table, {"v_mul_hi", suffix}, [](T a, T b) -> T { return Widened<T>(a) * b >> 32; });
  define_vector(table, {"v_mul_hi", suffix, suffix_24}, [](T a, T b) -> T { return multiply_24_bits(a, b) >> 32; });
  define_saturation(
      define_vector(table, {"v_mul", suffix, suffix_24}, [](T a, T b) -> T { return multiply_24_bits(a, b); }),
      [](T a, T b) { return saturate_integer<T>(multiply_24_bits(a, b)); });
  define_saturation(
      define_vector(table, {"v_mad", suffix, suffix_24}, [](T a, T b, T c) -> T { return multiply_24_bits(a, b) + c; }),
      [](T a, T b, T c) { return saturate_integer<T>(multiply_24_bits(a, b) + c); });
}

void define_multiplications(OpcodeTable &table) {
  define_vector(table, "v_mul_lo_u16", [](u16 a, u16 b) -> u16 { return u32(a) * b; });
  define_vector(table, "v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  // The flag is bit 64 of the exact result.
  define_vector(table, "v_mad_u64_u32", [](u32 a, u32 b, u64 c) {
    u64 sum = u64(a) * b + c;
    return WithFlag<u64>{sum, sum < c};
  });
  define_vector(table, "v_mad_i64_i32", [](i32 a, i32 b, i64 c) {
    i64 product = i64(a) * b;
    return WithFlag<u64>{u64(product) + c, c < -product};
  });
}

void define_media_operations(OpcodeTable &table) {
  define_vector(table, "v_sad_u8", [](u32 a, u32 b, u32 c) { return sum_absolute_differences<u8>(a, b) + c; });
  define_vector(table, "v_sad_hi_u8",
                [](u32 a, u32 b, u32 c) { return (sum_absolute_differences<u8>(a, b) << 16) + c; });
  define_vector(table, "v_sad_u16", [](u32 a, u32 b, u32 c) { return sum_absolute_differences<u16>(a, b) + c; });
  define_vector(table, "v_sad_u32", [](u32 a, u32 b, u32 c) { return sum_absolute_differences<u32>(a, b) + c; });
  define_vector(table, "v_msad_u8", [](u32 a, u32 b, u32 c) { return sum_absolute_differences<u8, true>(a, b) + c; });
  define_vector(table, "v_lerp_u8", [](u32 a, u32 b, u32 c) { return average_bytes(a, b, c); });
}
} // namespace

void define_vector_integer(OpcodeTable &table) {
  define_bit_operations(table);
  define_additions(table);
  define_16_bit_operations<u16>(table), define_16_bit_operations<i16>(table);
  define_32_bit_operations<u32>(table), define_32_bit_operations<i32>(table);
  define_multiplications(table);
  define_media_operations(table);
}
