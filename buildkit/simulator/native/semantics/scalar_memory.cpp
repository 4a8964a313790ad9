// Scalar loads.
#include "semantics/address_spaces.h"
#include "semantics/arithmetic.h"
#include "semantics/opcode_table.h"

namespace {
// The dwords at or beyond valid_byte_count read as 0.
void load_sgprs(Wave &wave, const Instruction &instruction, u64 address, u64 valid_byte_count) {
  record_effects(wave, instruction, READS_MEMORY);
  const Operand &destination = instruction.operands[0];
  HostSpan span{};
  for (u32 index = 0; index < destination.dword_count; index++) {
    u32 value = 0;
    if (4 * index < valid_byte_count) {
      if (!span.size) span = resolve_global_address(wave, (address & ~3ull) + 4 * index);
      value = *reinterpret_cast<const u32 *>(span.address);
      span = {span.address + 4, span.size - 4};
    }
    wave.sgprs[destination.index + index] = value;
  }
}

u32 get_offset(const Wave &wave, const Instruction &instruction) {
  return wave.read_scalar<u32>(instruction.operands[2]) & ~3;
}

void load_from_address(Wave &wave, const Instruction &instruction) {
  load_sgprs(wave, instruction, wave.read_scalar(instruction.operands[1]) + get_offset(wave, instruction), ~0ull);
}

void load_from_buffer(Wave &wave, const Instruction &instruction) {
  const u32 *descriptor = wave.sgprs + instruction.operands[1].index;
  u32 offset = get_offset(wave, instruction), size = get_buffer_size(descriptor);
  load_sgprs(wave, instruction, get_buffer_address(descriptor) + offset, size - get_lesser(offset, size));
}
} // namespace

void define_scalar_memory(OpcodeTable &table) {
  for (const char *suffix : {"", "x2", "x4", "x8", "x16"}) {
    table.define_handler({"s_load_dword", suffix}, execute_and_advance<load_from_address>);
    table.define_handler({"s_buffer_load_dword", suffix}, execute_and_advance<load_from_buffer>);
  }
}
