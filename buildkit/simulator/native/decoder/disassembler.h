// LLVM's disassembler, reached through the code object manager (comgr) of the simulated program's ROCm.
#pragma once
#include "simulator.h"
#include <optional>

// The first bytes at an instruction's address, followed by zeros where the mapping ends.
struct Encoding {
  static constexpr u32 MAXIMUM_WORD_COUNT = 3;
  u32 words[MAXIMUM_WORD_COUNT];
};

struct Disassembly {
  std::string text;
  u32 byte_count;
};

// Not thread-safe.
class Disassembler {
public:
  explicit Disassembler(std::string_view target);
  // Returns nothing if the encoding is no instruction of the target.
  std::optional<Disassembly> disassemble_instruction(const Encoding &encoding) const;

private:
  std::optional<Disassembly> call_comgr(const Encoding &encoding) const;
  u64 handle;
};
