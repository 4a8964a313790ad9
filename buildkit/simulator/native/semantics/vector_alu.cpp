// The handlers that all vector ALU opcodes share.
#include "semantics/vector_alu.h"
#include "semantics/vector_modifiers.h"

namespace {
// Each shape has its own copy, so that the host predicts its branches separately.
template <bool HAS_MODIFIERS, u32 SOURCE_COUNT, bool WRITES_MASK>
void execute_vector(Wave &wave, const Instruction &instruction) {
  const Opcode &opcode = *instruction.opcode;
  Rows<2> buffers[3], buffered_result;
  Rows<> flags;
  const u32 *sources[3] = {};
  u64 lane_mask = wave.get_exec();
#pragma unroll
  for (u32 index = 0; index < SOURCE_COUNT; index++) {
    sources[index] = fetch_source(wave, instruction.operands[FIRST_VECTOR_SOURCE + index], buffers[index]);
    if (HAS_MODIFIERS)
      sources[index] = apply_source_modifiers(wave, instruction, index, sources[index], buffers[index], lane_mask);
  }
  if (HAS_MODIFIERS && opcode.reads_vcc) expand_mask(flags, wave.read_sgpr_pair(VCC));
  wave.select_float_mode(instruction.float_mode);

  const Operand &destination = instruction.operands[VECTOR_DESTINATION];
  u32 *destination_rows = wave.get_rows(destination);
  bool is_buffered =
      lane_mask != ALL_LANES || (HAS_MODIFIERS && instruction.modifiers.unused_bits == UnusedBits::PRESERVE);
  u32 *result = is_buffered ? buffered_result : destination_rows;
  instruction.lane_function(result, flags, sources[0], sources[1], sources[2]);
  if (HAS_MODIFIERS && opcode.writes_vgpr) apply_result_modifiers(wave, instruction, result, destination_rows);
  if (is_buffered)
    for (u32 row = 0; row < destination.dword_count; row++)
      copy_lanes(destination_rows + row * LANE_COUNT, result + row * LANE_COUNT, lane_mask);
  if (WRITES_MASK) {
    u64 result_mask = pack_mask(flags) & lane_mask;
    wave.write_scalar(instruction.operands[MASK_DESTINATION], result_mask);
    if (opcode.writes_exec) wave.write_sgpr_pair(EXEC, result_mask);
  }
}

template <bool HAS_MODIFIERS> Handler select_handler(const Opcode &opcode) {
  if (opcode.source_count == 1) return execute_and_advance<execute_vector<HAS_MODIFIERS, 1, false>>;
  if (opcode.source_count == 2)
    return opcode.writes_mask ? execute_and_advance<execute_vector<HAS_MODIFIERS, 2, true>>
                              : execute_and_advance<execute_vector<HAS_MODIFIERS, 2, false>>;
  return opcode.writes_mask ? execute_and_advance<execute_vector<HAS_MODIFIERS, 3, true>>
                            : execute_and_advance<execute_vector<HAS_MODIFIERS, 3, false>>;
}

// Returns false if the operand count does not match the opcode.
bool reorder_operands(Operation &operation) {
  const Opcode &opcode = *operation.opcode;
  u32 destination_count = opcode.writes_vgpr + opcode.writes_mask;
  if (operation.operand_count + opcode.reads_destination != destination_count + opcode.source_count) return false;
  Operand reordered[MAXIMUM_OPERAND_COUNT];
  const Operand *operand = operation.operands;
  if (opcode.writes_vgpr) reordered[VECTOR_DESTINATION] = *operand++;
  if (opcode.writes_mask) reordered[MASK_DESTINATION] = *operand++;
  for (u32 index = 0; index < opcode.source_count; index++)
    reordered[FIRST_VECTOR_SOURCE + index] =
        destination_count + index < operation.operand_count ? operand[index] : reordered[VECTOR_DESTINATION];
  for (u32 index = 0; index < MAXIMUM_OPERAND_COUNT; index++) operation.operands[index] = reordered[index];
  return true;
}
} // namespace

Opcode &define_vector_opcode(OpcodeTable &table, const Mnemonic &mnemonic, const Opcode &signature,
                             LaneFunction lane_function) {
  Opcode &opcode = table.define_opcode(mnemonic, signature);
  opcode.lane_function = lane_function;
  return opcode;
}

i64 execute_any_vector(Wave &wave, Instruction &instruction, i64 budget) {
  [[clang::musttail]] return select_handler<false>(*instruction.opcode)(wave, instruction, budget);
}

const char *prepare_vector_operation(Operation &operation) {
  const Opcode &opcode = *operation.opcode;
  if (!reorder_operands(operation)) return "operand count";
  operation.float_mode = opcode.float_mode;
  operation.lane_function = opcode.lane_function;
  if (operation.modifiers.clamp && opcode.writes_vgpr && !is_float(operation.operands[VECTOR_DESTINATION].type)) {
    if (opcode.saturating_lane_function)
      operation.lane_function = opcode.saturating_lane_function;
    else if (opcode.float_mode == FloatMode::NONE)
      return "clamp modifier";
  }
  if (operation.modifiers.dpp_control != DppControl::NONE)
    operation.dpp_pattern = build_dpp_pattern(operation.modifiers);

  bool is_vgpr_only = !opcode.writes_mask;
  for (u32 index = 0; index < FIRST_VECTOR_SOURCE + opcode.source_count; index++) {
    operation.vgpr_offsets[index] = operation.operands[index].index * LANE_COUNT;
    is_vgpr_only &= operation.operands[index].kind == OperandKind::VGPR;
  }
  if (has_modifiers(operation) || opcode.reads_vcc || opcode.selects_source)
    operation.selected_handler = select_handler<true>(opcode);
  else if (!is_vgpr_only)
    operation.selected_handler = select_handler<false>(opcode);
  else
    operation.selected_handler = opcode.vgpr_only_handler ? opcode.vgpr_only_handler : execute_vgpr_only<>;
  return nullptr;
}
