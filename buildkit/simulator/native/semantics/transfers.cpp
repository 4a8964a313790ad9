#include "semantics/transfers.h"
#include "semantics/arithmetic.h"

namespace {
// Volatile keeps the compiler from splitting an access.
using Qword [[gnu::aligned(1)]] = volatile u64;
using DwordQuad = u32 __attribute__((ext_vector_type(4)));
using QwordQuad = u64 __attribute__((ext_vector_type(4)));
constexpr u32 GROUP_BYTE_COUNT = sizeof(LaneGroup);

[[gnu::always_inline]] inline void copy_bytes(void *destination, const void *source, u64 byte_count) {
  if (byte_count == 8)
    *static_cast<Qword *>(destination) = *static_cast<const Qword *>(source);
  else if (byte_count == 4)
    __builtin_memcpy(destination, source, 4);
  else
    __builtin_memcpy(destination, source, byte_count);
}

// The slow path, for an access that may be split or out of range.
void transfer_lane(const AddressSpace &space, u32 lane, void *data, u32 byte_count, bool is_store) {
  for (u32 byte_offset = 0; byte_offset < byte_count;) {
    HostSpan span = space.resolve_lane(lane, byte_offset);
    u64 part_size = get_lesser<u64>(span.size, byte_count - byte_offset);
    u8 *part = static_cast<u8 *>(data) + byte_offset;
    if (span.address) copy_bytes(is_store ? span.address : part, is_store ? part : span.address, part_size);
    byte_offset += part_size;
  }
}

template <class T, u32 COUNT> struct LaneData {
  T elements[COUNT] = {};
  void read_rows(const u32 *rows, u64 lane) {
    for (u32 row = 0; row < COUNT; row++) elements[row] = rows[row * LANE_COUNT + lane];
  }
  void write_rows(u32 *rows, u64 lane) const {
    for (u32 row = 0; row < COUNT; row++) rows[row * LANE_COUNT + lane] = elements[row];
  }
};

// These two interleave within each half, as the host's shuffle instructions do.
LaneGroup select_even_dwords(LaneGroup a, LaneGroup b) {
  return __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
}
LaneGroup select_odd_dwords(LaneGroup a, LaneGroup b) {
  return __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
}

// Loads 2 or 4 dwords for each lane of a group, and transposes them into rows.
template <u32 COUNT> void load_transposed_group(const u8 *base, const u32 *offsets, u32 *rows) {
  auto store_row = [&](u32 row, LaneGroup dwords) { *get_lane_groups(rows + row * LANE_COUNT) = dwords; };
  if constexpr (COUNT == 2) {
    auto load = [&](u32 lane) -> u64 { return *reinterpret_cast<const Qword *>(base + offsets[lane]); };
    auto first = LaneGroup(QwordQuad{load(0), load(1), load(4), load(5)});
    auto second = LaneGroup(QwordQuad{load(2), load(3), load(6), load(7)});
    store_row(0, select_even_dwords(first, second));
    store_row(1, select_odd_dwords(first, second));
  } else {
    auto load = [&](u32 lane) {
      DwordQuad dwords;
      copy_bytes(&dwords, base + offsets[lane], sizeof dwords);
      return dwords;
    };
    auto load_two = [&](u32 lane) {
      return __builtin_shufflevector(load(lane), load(lane + 4), 0, 1, 2, 3, 4, 5, 6, 7);
    };
    LaneGroup a = load_two(0), b = load_two(1), c = load_two(2), d = load_two(3);
    LaneGroup first_even = select_even_dwords(a, b), second_even = select_even_dwords(c, d);
    LaneGroup first_odd = select_odd_dwords(a, b), second_odd = select_odd_dwords(c, d);
    store_row(0, select_even_dwords(first_even, second_even));
    store_row(1, select_even_dwords(first_odd, second_odd));
    store_row(2, select_odd_dwords(first_even, second_even));
    store_row(3, select_odd_dwords(first_odd, second_odd));
  }
}

bool is_contiguous_row(const LaneAccesses &accesses) {
  LaneGroup expected = LaneGroup{0, 4, 8, 12, 16, 20, 24, 28} + accesses.offsets[0], differences = 0;
#pragma unroll
  for (u32 group = 0; group < LANE_GROUP_COUNT; group++)
    differences |= get_lane_groups(accesses.offsets)[group] ^ (expected + group * GROUP_BYTE_COUNT);
  return accesses.lane_mask == ALL_LANES && !pack_group_mask(LaneGroup(differences != 0));
}

template <class Function> void for_each_access(const LaneAccesses &accesses, Function function) {
  u8 *base = accesses.base;
  const u32 *offsets = accesses.offsets;
  if (accesses.lane_mask == ALL_LANES) {
#pragma clang loop vectorize(disable) unroll_count(8)
    for (u64 lane = 0; lane < LANE_COUNT; lane++) function(lane, base + offsets[lane]);
  } else {
    FOR_EACH_LANE_IN (lane, accesses.lane_mask) function(lane, base + offsets[lane]);
  }
}
} // namespace

template <class T, u32 COUNT> void Transfers<T, COUNT>::load_each_lane(const AddressSpace &space, u64 exec, u32 *rows) {
  FOR_EACH_LANE_IN (lane, exec) {
    LaneData<T, COUNT> data;
    transfer_lane(space, lane, &data, sizeof data, false);
    data.write_rows(rows, lane);
  }
}

template <class T, u32 COUNT>
void Transfers<T, COUNT>::load_resolved(const LaneAccesses &accesses, u64 exec, u32 *rows) {
  using Data = LaneData<T, COUNT>;
  if constexpr (sizeof(Data) == 4) {
    DwordPermutation permutation;
    if (accesses.lane_mask == ALL_LANES && permutation.analyze_offsets(accesses.offsets) &&
        accesses.highest_offset >= GROUP_BYTE_COUNT &&
        are_all_within(accesses.offsets, 0, accesses.highest_offset - GROUP_BYTE_COUNT))
      return permutation.load_row(accesses.base, rows);
  }
  if (accesses.lane_mask == ALL_LANES) {
    if constexpr (COUNT == 2 || COUNT == 4) {
      const u8 *base = accesses.base;
      const u32 *offsets = accesses.offsets;
      for (u32 lane = 0; lane < LANE_COUNT; lane += GROUP_LANE_COUNT)
        load_transposed_group<COUNT>(base, offsets + lane, rows + lane);
      return;
    }
  }
  for_each_access(accesses, [rows](u64 lane, const u8 *address) {
    Data data;
    copy_bytes(&data, address, sizeof data);
    data.write_rows(rows, lane);
  });
  FOR_EACH_LANE_IN (lane, exec & ~accesses.lane_mask) Data().write_rows(rows, lane);
}

template <class T, u32 COUNT>
void Transfers<T, COUNT>::store_each_lane(const AddressSpace &space, u64 exec, const u32 *rows) {
  FOR_EACH_LANE_IN (lane, exec) {
    LaneData<T, COUNT> data;
    data.read_rows(rows, lane);
    transfer_lane(space, lane, &data, sizeof data, true);
  }
}

template <class T, u32 COUNT> void Transfers<T, COUNT>::store_resolved(const LaneAccesses &accesses, const u32 *rows) {
  using Data = LaneData<T, COUNT>;
  if (sizeof(Data) == 4 && is_contiguous_row(accesses))
    return copy_bytes(accesses.base + accesses.offsets[0], rows, sizeof(Rows<>));
  for_each_access(accesses, [rows](u64 lane, u8 *address) {
    Data data;
    data.read_rows(rows, lane);
    copy_bytes(address, &data, sizeof data);
  });
}

template struct Transfers<i8, 1>;
template struct Transfers<u8, 1>;
template struct Transfers<i16, 1>;
template struct Transfers<u16, 1>;
template struct Transfers<u32, 1>;
template struct Transfers<u32, 2>;
template struct Transfers<u32, 3>;
template struct Transfers<u32, 4>;
