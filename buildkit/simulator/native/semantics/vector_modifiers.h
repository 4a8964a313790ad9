// What a vector ALU instruction does before and after its lane function: DPP, SDWA, neg, abs, omod and clamp.
#pragma once
#include "semantics/instruction.h"

inline bool is_float(OperandType type) {
  return type == OperandType::F16 || type == OperandType::F32 || type == OperandType::F64;
}

// True also for f16 operands, whose denormals the host cannot flush.
bool has_modifiers(const Operation &operation);
// The pattern lives until the process ends.
const DppPattern *build_dpp_pattern(const Modifiers &modifiers);

// Returns source or buffer, which has two rows and may be source. DPP removes the lanes that it disables from
// lane_mask.
const u32 *apply_source_modifiers(const Wave &wave, const Operation &operation, u32 source_index, const u32 *source,
                                  u32 *buffer, u64 &lane_mask);
void apply_result_modifiers(const Wave &wave, const Operation &operation, u32 *result, const u32 *previous_result);
