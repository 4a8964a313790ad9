// Moves data between VGPRs and an address space. A lane transfers COUNT elements of type T, one in each row.
// An aligned access of up to 8 bytes is atomic, as on the hardware: rocPRIM's look-back scan depends on it.
#pragma once
#include "semantics/address_spaces.h"

// In all loads, the rows may hold the addresses.
template <class T, u32 COUNT> struct Transfers {
  template <class Space> static void load_rows(const Space &space, u64 exec, u32 *rows) {
    LaneAccesses accesses;
    if (space.resolve_wave(sizeof(T) * COUNT, accesses))
      load_resolved(accesses, exec, rows);
    else
      load_each_lane(space, exec, rows);
  }
  template <class Space> static void store_rows(const Space &space, u64 exec, const u32 *rows) {
    LaneAccesses accesses;
    if (space.resolve_wave(sizeof(T) * COUNT, accesses))
      store_resolved(accesses, rows);
    else
      store_each_lane(space, exec, rows);
  }

private:
  static void load_resolved(const LaneAccesses &accesses, u64 exec, u32 *rows);
  static void load_each_lane(const AddressSpace &space, u64 exec, u32 *rows);
  static void store_resolved(const LaneAccesses &accesses, const u32 *rows);
  static void store_each_lane(const AddressSpace &space, u64 exec, const u32 *rows);
};

// Loads whole lane groups, if each reads from the 32 bytes at its first lane's address: a coalesced load or a
// broadcast.
class DwordPermutation {
public:
  // Returns false if the offsets have another pattern.
  [[gnu::always_inline]] bool analyze_offsets(const u32 *offsets) {
    constexpr u32 MAXIMUM_DISTANCE = sizeof(LaneGroup) - 4;
    // Opaque pointers make the compiler load each first offset again, which is cheaper than moving it between
    // registers.
    const u32 *broadcast_offsets = offsets, *scalar_offsets = offsets;
    asm("" : "+r"(broadcast_offsets), "+r"(scalar_offsets));
    LaneGroup distance_bits = 0;
#pragma unroll
    for (u32 group = 0; group < LANE_GROUP_COUNT; group++) {
      starts[group] = scalar_offsets[group * GROUP_LANE_COUNT];
      LaneGroup distances = get_lane_groups(offsets)[group] - broadcast_offsets[group * GROUP_LANE_COUNT];
      distance_bits |= distances;
      selectors[group] = distances / 4;
    }
    return !pack_group_mask(LaneGroup((distance_bits & ~MAXIMUM_DISTANCE) != 0));
  }

  // Reads up to 28 bytes beyond the accesses.
  [[gnu::always_inline]] void load_row(const u8 *base, u32 *row) const {
    using HostGroup = int __attribute__((vector_size(sizeof(LaneGroup))));
#pragma unroll
    for (u32 group = 0; group < LANE_GROUP_COUNT; group++) {
      HostGroup dwords;
      __builtin_memcpy(&dwords, base + starts[group], sizeof dwords);
      get_lane_groups(row)[group] = LaneGroup(__builtin_ia32_permvarsi256(dwords, HostGroup(selectors[group])));
    }
  }

private:
  u32 starts[LANE_GROUP_COUNT];
  LaneGroup selectors[LANE_GROUP_COUNT];
};
