// Moves between lanes, between register files, and to or from indexed VGPRs.
#include "semantics/vector_alu.h"
#include "semantics/vector_modifiers.h"

namespace {
void read_first_lane(Wave &wave, const Instruction &instruction) {
  const Operand *operands = instruction.operands;
  wave.write_scalar(operands[0], wave.get_rows(operands[1])[std::countr_zero(wave.get_exec()) % LANE_COUNT]);
}

void read_lane(Wave &wave, const Instruction &instruction) {
  const Operand *operands = instruction.operands;
  wave.write_scalar(operands[0], wave.get_rows(operands[1])[wave.read_scalar<u32>(operands[2]) % LANE_COUNT]);
}

void write_lane(Wave &wave, const Instruction &instruction) {
  const Operand *operands = instruction.operands;
  wave.get_rows(operands[0])[wave.read_scalar<u32>(operands[2]) % LANE_COUNT] = wave.read_scalar<u32>(operands[1]);
}

// Adds M0 to register indices. As on the hardware, a source out of range is v0, and such a destination is not written.
template <bool INDEXES_DESTINATION, bool INDEXES_SOURCE>
void move_relative(Wave &wave, const Instruction &instruction) {
  const Operand *operands = instruction.operands;
  u32 destination_index = operands[0].index + (INDEXES_DESTINATION ? wave.sgprs[M0] : 0);
  u32 source_index = operands[1].index + wave.sgprs[M0];
  Rows<2> buffer;
  const u32 *source = INDEXES_SOURCE ? wave.vgprs[source_index < std::size(wave.vgprs) ? source_index : 0]
                                     : fetch_source(wave, operands[1], buffer);
  if (destination_index < std::size(wave.vgprs)) copy_lanes(wave.vgprs[destination_index], source, wave.get_exec());
}

// An inactive source lane gives 0.
template <class Function>
void gather_lanes(Wave &wave, const Operand &destination, const Operand &source, Function get_source_lane) {
  u64 exec = wave.get_exec();
  Rows<> active_values, result;
  fill_row(active_values, 0);
  copy_lanes(active_values, wave.get_rows(source), exec);
  for (u32 lane = 0; lane < LANE_COUNT; lane++) result[lane] = active_values[get_source_lane(lane)];
  copy_lanes(wave.get_rows(destination), result, exec);
}

u32 get_addressed_lane(Wave &wave, const Instruction &instruction, u32 lane) {
  return (wave.get_rows(instruction.operands[1])[lane] + instruction.modifiers.offset) / 4 % LANE_COUNT;
}

void permute_backward(Wave &wave, const Instruction &instruction) {
  gather_lanes(wave, instruction.operands[0], instruction.operands[2],
               [&](u32 lane) { return get_addressed_lane(wave, instruction, lane); });
}

void permute_forward(Wave &wave, const Instruction &instruction) {
  Rows<> result{};
  FOR_EACH_LANE_IN (lane, wave.get_exec())
    result[get_addressed_lane(wave, instruction, lane)] = wave.get_rows(instruction.operands[2])[lane];
  copy_lanes(wave.get_rows(instruction.operands[0]), result, wave.get_exec());
}

void swizzle_lanes(Wave &wave, const Instruction &instruction) {
  u32 pattern = instruction.modifiers.offset;
  bool permutes_quads = pattern >> 15;
  gather_lanes(wave, instruction.operands[0], instruction.operands[1], [&](u32 lane) {
    if (permutes_quads) return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3);
    u32 and_mask = pattern, or_mask = pattern >> 5, xor_mask = pattern >> 10;
    return (lane & 32) | ((((lane & and_mask) | or_mask) ^ xor_mask) & 31);
  });
}

const char *reject_modifiers(Operation &operation) { return has_modifiers(operation) ? "modifier" : nullptr; }
} // namespace

void define_cross_lane(OpcodeTable &table) {
  auto define_move = [&](const char *name, Handler handler) {
    table.define_handler(name, handler).prepare_operation = reject_modifiers;
  };
  define_move("v_readfirstlane_b32", execute_and_advance<read_first_lane>);
  define_move("v_readlane_b32", execute_and_advance<read_lane>);
  define_move("v_writelane_b32", execute_and_advance<write_lane>);
  define_move("v_movrels_b32", execute_and_advance<move_relative<false, true>>);
  define_move("v_movreld_b32", execute_and_advance<move_relative<true, false>>);
  define_move("v_movrelsd_b32", execute_and_advance<move_relative<true, true>>);
  define_move("ds_bpermute_b32", execute_and_advance<permute_backward>);
  define_move("ds_permute_b32", execute_and_advance<permute_forward>);
  define_move("ds_swizzle_b32", execute_and_advance<swizzle_lanes>);
  // These count the bits of a that belong to lower lanes.
  define_vector(table, "v_mbcnt_lo_u32_b32",
                [](u32 a, u32 b, LaneIndex lane) { return std::popcount(a & u32((1ull << lane.value) - 1)) + b; });
  define_vector(table, "v_mbcnt_hi_u32_b32", [](u32 a, u32 b, LaneIndex lane) {
    return std::popcount(a & u32(((1ull << lane.value) - 1) >> 32)) + b;
  });
}
