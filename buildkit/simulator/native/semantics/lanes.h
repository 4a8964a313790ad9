// A row holds one dword for each lane. A 64-bit value takes two consecutive rows, as in the register file.
#pragma once
#include "simulator.h"
#include <bit>
#include <type_traits>

using f16 = _Float16;
using std::bit_cast;

constexpr u32 LANE_COUNT = 64;
constexpr u64 ALL_LANES = ~0ull;

// The body may read and write only its own lane. A body that calls the C library is not vectorized, which is no defect.
#pragma clang diagnostic ignored "-Wpass-failed"
#define EMIT_PRAGMA(text) _Pragma(#text)
#define VECTORIZE_LANES(GROUPS_PER_ITERATION)                                                                          \
  EMIT_PRAGMA(clang loop vectorize(assume_safety) vectorize_width(8) interleave_count(GROUPS_PER_ITERATION)            \
                  unroll(disable))
#define FOR_EACH_LANE(lane) VECTORIZE_LANES(2) for (u64 lane = 0; lane < LANE_COUNT; lane++)
#define FOR_EACH_LANE_IN(lane, lane_mask)                                                                              \
  for (u64 remaining_lanes = lane_mask, lane; remaining_lanes && (lane = __builtin_ctzll(remaining_lanes), true);      \
       remaining_lanes &= remaining_lanes - 1)

template <u32 COUNT = 1> struct alignas(64) Rows {
  u32 dwords[COUNT * LANE_COUNT];
  operator u32 *() { return dwords; }
  operator const u32 *() const { return dwords; }
};

// Eight lanes of a row, in one host register.
using LaneGroup = u32 __attribute__((ext_vector_type(8), aligned(4)));
constexpr u32 GROUP_LANE_COUNT = 8, LANE_GROUP_COUNT = LANE_COUNT / GROUP_LANE_COUNT;
inline LaneGroup *get_lane_groups(u32 *row) { return reinterpret_cast<LaneGroup *>(row); }
inline const LaneGroup *get_lane_groups(const u32 *row) { return reinterpret_cast<const LaneGroup *>(row); }

template <class T> using Bits = std::conditional_t<sizeof(T) == 8, u64, std::conditional_t<sizeof(T) == 4, u32, u16>>;

template <class T> T load_lane(const u32 *rows, u64 lane) {
  if constexpr (sizeof(T) == 8)
    return __builtin_bit_cast(T, rows[lane] | u64(rows[LANE_COUNT + lane]) << 32);
  else
    return __builtin_bit_cast(T, Bits<T>(rows[lane]));
}

// A 16-bit value is zero-extended.
template <class T> void store_lane(u32 *rows, u64 lane, T value) {
  auto bits = __builtin_bit_cast(Bits<T>, value);
  rows[lane] = bits;
  if constexpr (sizeof(T) == 8) rows[LANE_COUNT + lane] = bits >> 32;
}

inline void fill_row(u32 *row, u32 value) {
  for (u32 group = 0; group < LANE_GROUP_COUNT; group++) get_lane_groups(row)[group] = value;
}

// Returns all ones in each lane of the group whose bit is set in lane_mask.
inline LaneGroup expand_group_mask(u64 lane_mask, u32 group) {
  LaneGroup bits = LaneGroup{1, 2, 4, 8, 16, 32, 64, 128} << group % 4 * GROUP_LANE_COUNT;
  return LaneGroup((LaneGroup(u32(lane_mask >> group / 4 * 32)) & bits) == bits);
}

inline void expand_mask(u32 *flags, u64 lane_mask) {
#pragma unroll
  for (u32 group = 0; group < LANE_GROUP_COUNT; group++)
    get_lane_groups(flags)[group] = expand_group_mask(lane_mask, group);
}

// Returns the highest bit of each lane.
inline u64 pack_group_mask(LaneGroup flags) {
  using FloatGroup = float __attribute__((vector_size(32)));
  return __builtin_ia32_movmskps256(FloatGroup(flags));
}

inline u64 pack_mask(const u32 *flags) {
  using HalfRow = i32 __attribute__((ext_vector_type(LANE_COUNT / 2), aligned(4)));
  using HalfMask = bool __attribute__((ext_vector_type(LANE_COUNT / 2)));
  auto pack_half = [&](u32 half) -> u64 {
    return __builtin_bit_cast(u32,
                              __builtin_convertvector(reinterpret_cast<const HalfRow *>(flags)[half] < 0, HalfMask));
  };
  return pack_half(0) | pack_half(1) << 32;
}

inline void copy_lanes(u32 *destination, const u32 *source, u64 lane_mask) {
#pragma unroll
  for (u32 group = 0; group < LANE_GROUP_COUNT; group++) {
    LaneGroup selected = expand_group_mask(lane_mask, group), &result = get_lane_groups(destination)[group];
    result = (get_lane_groups(source)[group] & selected) | (result & ~selected);
  }
}
