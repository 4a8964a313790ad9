#include "semantics/address_spaces.h"
#include "semantics/arithmetic.h"

namespace {
constexpr HostSpan OUT_OF_RANGE = {nullptr, ~0ull};
constexpr Rows<> ZEROS = {};

// Returns the lanes of lane_mask for which a function on lane groups gives all ones.
template <class Predicate> u64 find_lanes(u64 lane_mask, Predicate predicate) {
  u64 found_lanes = 0;
#pragma unroll
  for (u32 group = 0; group < LANE_GROUP_COUNT; group++)
    found_lanes |= pack_group_mask(LaneGroup(predicate(group))) << group * GROUP_LANE_COUNT;
  return found_lanes & lane_mask;
}

// Returns the lanes of lane_mask whose offset is not within [lowest, highest].
u64 find_lanes_outside(u64 lane_mask, const u32 *offsets, u32 lowest, u32 highest) {
  if (are_all_within(offsets, lowest, highest)) return 0;
  return find_lanes(lane_mask, [&](u32 group) { return get_lane_groups(offsets)[group] - lowest > highest - lowest; });
}

// Completes accesses, whose offsets are relative to base_address, if they all are within one allocation.
bool resolve_in_one_range(u64 base_address, u32 byte_count, LaneAccesses &accesses) {
  if (!accesses.lane_mask) return true;
  u64 first_address = base_address + accesses.offsets[std::countr_zero(accesses.lane_mask)];
  MemoryRange range = find_memory_range(first_address);
  if (!range.size) return false;
  i64 lowest = range.gpu_address - base_address, highest = lowest + range.size - byte_count;
  if (highest < 0) return false;
  accesses.base = range.host_address - lowest;
  accesses.highest_offset = saturate_integer<u32>(highest);
  return !find_lanes_outside(accesses.lane_mask, accesses.offsets, saturate_integer<u32>(lowest),
                             accesses.highest_offset);
}

HostSpan resolve_lds_address(const Wave &wave, u32 address, u32 limit) {
  return address < limit ? HostSpan{wave.lds + address, limit - address} : OUT_OF_RANGE;
}

HostSpan truncate_span(HostSpan span, u64 size) { return {span.address, get_lesser(span.size, size)}; }
} // namespace

HostSpan resolve_global_address(const Wave &wave, u64 gpu_address) {
  MemoryRange range = find_memory_range(gpu_address);
  u64 offset = gpu_address - range.gpu_address;
  if (offset >= range.size) [[unlikely]]
    wave.report_stop(StopKind::ERROR, format_text("access to address %#lx outside any allocation", gpu_address));
  return {range.host_address + offset, range.size - offset};
}

FlatSpace::FlatSpace(Wave &wave, const Instruction &instruction, u32 address_operand, u8 effects)
    : AddressSpace(wave), addresses(wave.get_rows(instruction.operands[address_operand])) {
  // LDS is part of the workgroup's own state.
  constexpr u32 LDS_HIGH_DWORD = LDS_APERTURE >> 32;
  if (get_first_high_dword() != LDS_HIGH_DWORD || !share_high_dword(LDS_HIGH_DWORD))
    record_effects(wave, instruction, effects);
}

u32 FlatSpace::get_first_high_dword() const {
  return addresses[LANE_COUNT + std::countr_zero(wave.get_exec()) % LANE_COUNT];
}

bool FlatSpace::share_high_dword(u32 high_dword) const {
  return !find_lanes_outside(wave.get_exec(), addresses + LANE_COUNT, high_dword, high_dword);
}

bool FlatSpace::resolve_wave(u32 byte_count, LaneAccesses &accesses) const {
  accesses.lane_mask = wave.get_exec();
  accesses.offsets = addresses;
  u32 high_dword = get_first_high_dword();
  return share_high_dword(high_dword) && resolve_in_one_range(u64(high_dword) << 32, byte_count, accesses);
}

HostSpan FlatSpace::resolve_lane(u32 lane, u32 byte_offset) const {
  u64 address = load_lane<u64>(addresses, lane) + byte_offset;
  u32 offset = address;
  if (address - offset == LDS_APERTURE) return resolve_lds_address(wave, offset, wave.lds_size);
  if (address - offset != SCRATCH_APERTURE) return resolve_global_address(wave, address);
  // The lanes' scratch is interleaved by dwords. FLAT_SCRATCH_HI is the wave's offset in units of 256 bytes.
  u64 wave_address = wave.dispatch->scratch_backing_address + u64(wave.sgprs[FLAT_SCRATCH + 1]) * 256;
  u64 dword_address = wave_address + (u64(offset / 4) * LANE_COUNT + lane) * 4;
  return truncate_span(resolve_global_address(wave, dword_address + offset % 4), 4 - offset % 4);
}

BufferSpace::BufferSpace(Wave &wave, const Instruction &instruction, u32 address_operand, u8 effects)
    : AddressSpace(wave) {
  const Operand *operands = instruction.operands + address_operand;
  const Modifiers &modifiers = instruction.modifiers;
  const u32 *descriptor = wave.sgprs + operands[1].index;
  u32 scalar_offset = wave.read_scalar<u32>(operands[2]);
  indices = modifiers.idxen ? wave.get_rows(operands[0]) : ZEROS.dwords;
  offsets = modifiers.offen ? wave.get_rows(operands[0]) + modifiers.idxen * LANE_COUNT : ZEROS.dwords;
  instruction_offset = modifiers.offset;
  base_address = get_buffer_address(descriptor) + scalar_offset;
  limit = get_buffer_size(descriptor) - get_lesser(scalar_offset, get_buffer_size(descriptor));
  stride = extract_bits(descriptor[1], 16, 14);
  is_swizzled = extract_bits(descriptor[1], 31, 1);
  element_size = 2 << extract_bits(descriptor[3], 19, 2);
  index_stride = 8 << extract_bits(descriptor[3], 21, 2);
  adds_lane_number = extract_bits(descriptor[3], 23, 1);
  record_effects(wave, instruction, effects);
}

u32 BufferSpace::get_linear_offset(u32 lane) const {
  return get_index(lane) * stride + offsets[lane] + instruction_offset;
}

u32 BufferSpace::get_swizzled_offset(u32 lane, u32 byte_offset) const {
  u32 index = get_index(lane), offset = offsets[lane] + instruction_offset + byte_offset;
  return ((index & -index_stride) * stride + (offset & -element_size) * index_stride) +
         (index & (index_stride - 1)) * element_size + (offset & (element_size - 1));
}

bool BufferSpace::resolve_wave(u32 byte_count, LaneAccesses &accesses) const {
  u32 *lane_offsets = accesses.offset_buffer;
  accesses.offsets = lane_offsets;
  accesses.lane_mask = wave.get_exec();
  if (is_swizzled) {
    FOR_EACH_LANE (lane) lane_offsets[lane] = get_swizzled_offset(lane, 0);
    auto spans_elements = [&](u32 group) {
      return (get_lane_groups(lane_offsets)[group] & (element_size - 1)) + byte_count > element_size;
    };
    if (find_lanes(accesses.lane_mask, spans_elements)) return false;
  } else {
    FOR_EACH_LANE (lane) lane_offsets[lane] = get_linear_offset(lane);
    if (limit < byte_count) return false;
    if (u64 excluded_lanes = find_lanes_outside(accesses.lane_mask, lane_offsets, 0, limit - byte_count)) {
      if (find_lanes(excluded_lanes, [&](u32 group) { return get_lane_groups(lane_offsets)[group] < limit; }))
        return false;
      accesses.lane_mask &= ~excluded_lanes;
    }
  }
  return resolve_in_one_range(base_address, byte_count, accesses);
}

HostSpan BufferSpace::resolve_lane(u32 lane, u32 byte_offset) const {
  if (is_swizzled) {
    u32 offset = get_swizzled_offset(lane, byte_offset);
    return truncate_span(resolve_global_address(wave, base_address + offset), element_size - offset % element_size);
  }
  // The range check tests the first byte of each dword.
  u64 offset = get_linear_offset(lane);
  u64 valid_byte_count = offset < limit ? (limit - offset + 3) / 4 * 4 : 0;
  if (byte_offset >= valid_byte_count) return OUT_OF_RANGE;
  return truncate_span(resolve_global_address(wave, base_address + offset + byte_offset),
                       valid_byte_count - byte_offset);
}

// A negative address and the offset may add up to a valid one. Inactive lanes may hold anything.
bool LocalSpace::resolve_sums(LaneAccesses &accesses) const {
  FOR_EACH_LANE (lane) accesses.offset_buffer[lane] = addresses[lane] + offset;
  accesses.base = wave.lds;
  accesses.highest_offset += offset;
  accesses.offsets = accesses.offset_buffer;
  return !find_lanes_outside(accesses.lane_mask, accesses.offsets, 0, accesses.highest_offset);
}

HostSpan LocalSpace::resolve_lane(u32 lane, u32 byte_offset) const {
  return resolve_lds_address(wave, addresses[lane] + offset + byte_offset, limit);
}
