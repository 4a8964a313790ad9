// The records that the decoder produces. They do not depend on a generation's encodings.
#pragma once
#include "simulator.h"

// Indices of the named registers in a wave's scalar register file.
constexpr u32 VCC = 106, M0 = 124, EXEC = 126, FLAT_SCRATCH = 128;

enum class OperandKind : u8 {
  NONE,
  VGPR,
  SGPR,
  CONSTANT,     // value has the bits that the instruction reads.
  LITERAL,      // value has 32 bits, whose extension depends on the operand's type.
  INLINE_FLOAT, // value has the bits of a double.
  SCC,
  VCCZ,
  EXECZ,
};

enum class OperandType : u8 { B32, B16, B64, I64, F16, F32, F64, LANE_MASK };

struct Operand {
  u64 value = 0;
  u8 index = 0;
  OperandKind kind = OperandKind::NONE;
  u8 dword_count = 0;
  OperandType type = OperandType::B32;
  bool negate = false, absolute = false, sign_extend = false;
};

// The part of a dword that sub-dword addressing (SDWA) selects.
struct BitField {
  u8 offset = 0, width = 32;
};
enum class UnusedBits : u8 { PAD, SIGN_EXTEND, PRESERVE };

// The lane that each lane reads its first source from, in data-parallel primitives (DPP).
enum class DppControl : u8 {
  NONE,
  QUAD_PERMUTE,
  ROW_SHIFT_LEFT,
  ROW_SHIFT_RIGHT,
  ROW_ROTATE_RIGHT,
  WAVE_SHIFT_LEFT,
  WAVE_ROTATE_LEFT,
  WAVE_SHIFT_RIGHT,
  WAVE_ROTATE_RIGHT,
  ROW_MIRROR,
  ROW_HALF_MIRROR,
  ROW_BROADCAST,
};

struct Modifiers {
  u32 offset = 0, second_offset = 0;
  bool glc = false, offen = false, idxen = false, lds = false, clamp = false;
  i8 output_exponent = 0; // The output modifier multiplies by 2 to this power.
  BitField destination_field, source_fields[2];
  UnusedBits unused_bits = UnusedBits::PAD;
  DppControl dpp_control = DppControl::NONE;
  u8 dpp_argument = 0, row_mask = 15, bank_mask = 15;
  bool bound_control = false;
};

constexpr u32 MAXIMUM_OPERAND_COUNT = 5;

struct ParsedInstruction {
  std::string_view mnemonic; // Without an encoding suffix such as _e32.
  Operand operands[MAXIMUM_OPERAND_COUNT];
  u32 operand_count = 0;
  Modifiers modifiers;
  std::string_view unsupported_token; // An operand or modifier that these records cannot express.
};

// The result refers to text. first_word supplies the immediates that LLVM prints symbolically, such as hwreg(...).
ParsedInstruction parse_instruction(std::string_view text, u32 first_word);
// Sets operand.type, and converts a LITERAL or an INLINE_FLOAT to a CONSTANT of that type.
void assign_operand_type(Operand &operand, OperandType type);
