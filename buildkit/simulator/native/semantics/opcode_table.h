// Maps mnemonics to their meaning. Each file of semantics/ defines one family.
//
// The disassembler rejects what a processor lacks, and hides its encodings. So a family tests the table's generation
// only where a mnemonic is absent from a generation or changes its meaning.
#pragma once
#include "semantics/instruction.h"

enum class Generation { GFX8 };

// A mnemonic, as parts to concatenate.
struct Mnemonic {
  const char *parts[4];
  constexpr Mnemonic(const char *first, const char *second = "", const char *third = "", const char *fourth = "")
      : parts{first, second, third, fourth} {}
};

class OpcodeTable {
public:
  // Returns null if the target has no semantics. The table lives until the process ends.
  static const OpcodeTable *build_for_target(std::string_view target);

  const Generation generation;
  Opcode &define_opcode(const Mnemonic &mnemonic, const Opcode &opcode);
  // For an instruction whose operands are registers or 32-bit constants.
  Opcode &define_handler(const Mnemonic &mnemonic, Handler handler);
  const Opcode *find_opcode(std::string_view mnemonic) const;
  // Returns the sorted mnemonics, each followed by a newline.
  std::string list_mnemonics() const;

private:
  explicit OpcodeTable(Generation generation);
  struct Entries;
  Entries &entries;
};

// A lane's bit of a lane mask, as a source of a vector instruction.
struct LaneBit {
  u32 flag;
  u32 get_bit() const { return flag & 1; }
};

// A result with a carry, which goes to a lane mask or to SCC.
template <class T> struct WithFlag {
  T value;
  bool flag;
};

template <class T>
constexpr OperandType OPERAND_TYPE = sizeof(T) == 8   ? OperandType::B64
                                     : sizeof(T) == 2 ? OperandType::B16
                                                      : OperandType::B32;
template <> inline constexpr OperandType OPERAND_TYPE<i64> = OperandType::I64;
template <> inline constexpr OperandType OPERAND_TYPE<f16> = OperandType::F16;
template <> inline constexpr OperandType OPERAND_TYPE<float> = OperandType::F32;
template <> inline constexpr OperandType OPERAND_TYPE<double> = OperandType::F64;
template <> inline constexpr OperandType OPERAND_TYPE<LaneBit> = OperandType::LANE_MASK;

// The end of a mnemonic that names an operand type.
template <class T> constexpr const char *TYPE_SUFFIX = nullptr;
template <> inline constexpr const char *TYPE_SUFFIX<u16> = "_u16";
template <> inline constexpr const char *TYPE_SUFFIX<i16> = "_i16";
template <> inline constexpr const char *TYPE_SUFFIX<f16> = "_f16";
template <> inline constexpr const char *TYPE_SUFFIX<u32> = "_u32";
template <> inline constexpr const char *TYPE_SUFFIX<i32> = "_i32";
template <> inline constexpr const char *TYPE_SUFFIX<float> = "_f32";
template <> inline constexpr const char *TYPE_SUFFIX<u64> = "_u64";
template <> inline constexpr const char *TYPE_SUFFIX<i64> = "_i64";
template <> inline constexpr const char *TYPE_SUFFIX<double> = "_f64";
template <class T> constexpr const char *BITS_SUFFIX = sizeof(T) == 8 ? "_b64" : sizeof(T) == 4 ? "_b32" : "_b16";

void define_scalar_alu(OpcodeTable &table);
void define_scalar_memory(OpcodeTable &table);
void define_control_flow(OpcodeTable &table);
void define_vector_integer(OpcodeTable &table);
void define_vector_float(OpcodeTable &table);
void define_vector_division(OpcodeTable &table);
void define_vector_conversion(OpcodeTable &table);
void define_vector_comparison(OpcodeTable &table);
void define_cross_lane(OpcodeTable &table);
void define_vector_memory(OpcodeTable &table);
void define_atomics(OpcodeTable &table);
