// Defines a vector ALU opcode from a function on one lane, whose signature gives the operand types.
#pragma once
#include "semantics/arithmetic.h"
#include "semantics/opcode_table.h"
#include <utility>

// Chooses the handler, and reorders the operands to the layout below.
const char *prepare_vector_operation(Operation &operation);
// The handler for any vector ALU instruction without modifiers.
i64 execute_any_vector(Wave &wave, Instruction &instruction, i64 budget);
constexpr u32 VECTOR_DESTINATION = 0, FIRST_VECTOR_SOURCE = 1, MASK_DESTINATION = 4;

// The lane's number, as a last parameter that is no operand.
struct LaneIndex {
  u32 value;
};

template <class T> T load_source(const u32 *rows, u64 lane) {
  if constexpr (std::is_same_v<T, LaneIndex>)
    return {u32(lane)};
  else
    return load_lane<T>(rows, lane);
}

template <class T> void store_result(u32 *rows, u32 *, u64 lane, T result) { store_lane(rows, lane, result); }
inline void store_result(u32 *, u32 *flags, u64 lane, bool result) { flags[lane] = -u32(result); }
template <class T> void store_result(u32 *rows, u32 *flags, u64 lane, WithFlag<T> result) {
  store_lane(rows, lane, result.value);
  flags[lane] = -u32(result.flag);
}

template <class Function, u32 GROUPS_PER_ITERATION, class... Sources>
[[gnu::flatten]] void compute_lanes(u32 *result, u32 *flags, const u32 *first, const u32 *second, const u32 *third) {
  [&]<size_t... INDEX>(std::index_sequence<INDEX...>) {
    const u32 *sources[] = {first, second, third};
    VECTORIZE_LANES(GROUPS_PER_ITERATION)
    for (u64 lane = 0; lane < LANE_COUNT; lane++)
      store_result(result, flags, lane, Function{}(load_source<Sources>(sources[INDEX], lane)...));
  }(std::index_sequence_for<Sources...>{});
}

template <class Result, class... Sources> consteval Opcode describe_vector_signature() {
  Opcode opcode{.prepare_operation = prepare_vector_operation};
  OperandType *type = opcode.operand_types;
  if constexpr (requires(Result result) { result.flag; }) {
    *type++ = OPERAND_TYPE<decltype(Result::value)>;
    opcode.writes_vgpr = opcode.writes_mask = true;
  } else if constexpr (std::is_same_v<Result, bool>) {
    opcode.writes_mask = true;
  } else {
    *type++ = OPERAND_TYPE<Result>;
    opcode.writes_vgpr = true;
  }
  if (opcode.writes_mask) *type++ = OperandType::LANE_MASK;
  ((*type++ = OPERAND_TYPE<Sources>), ...);
  opcode.source_count = (!std::is_same_v<Sources, LaneIndex> + ...);
  for (OperandType operand_type : opcode.operand_types) {
    if (operand_type == OperandType::F32 && opcode.operand_types[0] != OperandType::F16)
      opcode.float_mode = FloatMode::SINGLE;
    if ((operand_type == OperandType::F16 || operand_type == OperandType::F64) && opcode.float_mode == FloatMode::NONE)
      opcode.float_mode = FloatMode::DOUBLE;
  }
  return opcode;
}
template <class Result, class... Sources>
constexpr Opcode VECTOR_SIGNATURE = describe_vector_signature<Result, Sources...>();

template <u32 GROUPS_PER_ITERATION = 2, class Function, class Result, class... Sources>
constexpr std::pair<const Opcode *, LaneFunction> deduce_vector_opcode(Result (Function::*)(Sources...) const) {
  return {&VECTOR_SIGNATURE<Result, Sources...>, compute_lanes<Function, GROUPS_PER_ITERATION, Sources...>};
}

Opcode &define_vector_opcode(OpcodeTable &table, const Mnemonic &mnemonic, const Opcode &signature,
                             LaneFunction lane_function);

template <class Function> Opcode &define_vector(OpcodeTable &table, const Mnemonic &mnemonic, Function) {
  constexpr auto opcode = deduce_vector_opcode(&Function::operator());
  return define_vector_opcode(table, mnemonic, *opcode.first, opcode.second);
}

// The precondition of the fastest handlers.
inline bool can_write_whole_rows(const Wave &wave, const Instruction &instruction) {
  return wave.get_exec() == ALL_LANES && wave.has_float_mode(instruction.float_mode);
}

// For an instruction that has only VGPR operands and no modifier. Without LANE_FUNCTION it calls the instruction's.
template <LaneFunction LANE_FUNCTION = nullptr>
[[gnu::flatten]] i64 execute_vgpr_only(Wave &wave, Instruction &instruction, i64 budget) {
  if (!can_write_whole_rows(wave, instruction)) [[unlikely]]
    [[clang::musttail]] return execute_any_vector(wave, instruction, budget);
  auto get_row = [&](u32 index) { return wave.vgprs->dwords + instruction.vgpr_offsets[index]; };
  LaneFunction lane_function = LANE_FUNCTION != nullptr ? LANE_FUNCTION : instruction.lane_function;
  lane_function(get_row(0), nullptr, get_row(1), get_row(2), get_row(3));
  CONTINUE_AT(instruction.next);
}

// For the few opcodes that dominate run time: unrolled and inlined, and so slower to compile.
template <class Function>
Opcode &define_frequent_vector(OpcodeTable &table, const Mnemonic &mnemonic, Function function) {
  constexpr auto deduced = deduce_vector_opcode(&Function::operator());
  // Instructions with f16 operands always take the path for modifiers.
  if constexpr (deduced.first->operand_types[0] == OperandType::F16) {
    return define_vector(table, mnemonic, function);
  } else {
    constexpr LaneFunction UNROLLED = deduce_vector_opcode<LANE_GROUP_COUNT>(&Function::operator()).second;
    Opcode &opcode = define_vector_opcode(table, mnemonic, *deduced.first, UNROLLED);
    if constexpr (!deduced.first->writes_mask) opcode.vgpr_only_handler = execute_vgpr_only<UNROLLED>;
    return opcode;
  }
}

// Function must have the signature of the opcode's own function.
template <class Function> void define_saturation(Opcode &opcode, Function) {
  opcode.saturating_lane_function = deduce_vector_opcode(&Function::operator()).second;
}

// Returns the operand's rows. A scalar is broadcast into buffer, which has two rows.
inline const u32 *fetch_source(Wave &wave, const Operand &operand, u32 *buffer) {
  if (operand.kind == OperandKind::VGPR) return wave.get_rows(operand);
  u64 value = wave.read_scalar(operand);
  if (operand.type == OperandType::LANE_MASK) {
    expand_mask(buffer, value);
  } else {
    fill_row(buffer, value);
    if (operand.dword_count == 2) fill_row(buffer + LANE_COUNT, value >> 32);
  }
  return buffer;
}
