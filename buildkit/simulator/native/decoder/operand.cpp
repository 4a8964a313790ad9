// Parses the disassembler's text.
#include "decoder/operand.h"
#include <bit>
#include <charconv>
#include <optional>

namespace {
using std::string_view;

template <class Value> struct Named {
  string_view name;
  Value value;
};

template <class Value, size_t COUNT> const Value *find_value(const Named<Value> (&entries)[COUNT], string_view name) {
  for (const auto &entry : entries)
    if (entry.name == name) return &entry.value;
  return nullptr;
}

constexpr Operand make_register(OperandKind kind, u32 index, u32 dword_count) {
  return {.index = u8(index), .kind = kind, .dword_count = u8(dword_count)};
}

using enum OperandKind;
constexpr Named<Operand> NAMED_OPERANDS[] = {
    {"vcc", make_register(SGPR, VCC, 2)},
    {"vcc_lo", make_register(SGPR, VCC, 1)},
    {"vcc_hi", make_register(SGPR, VCC + 1, 1)},
    {"exec", make_register(SGPR, EXEC, 2)},
    {"exec_lo", make_register(SGPR, EXEC, 1)},
    {"exec_hi", make_register(SGPR, EXEC + 1, 1)},
    {"flat_scratch", make_register(SGPR, FLAT_SCRATCH, 2)},
    {"flat_scratch_lo", make_register(SGPR, FLAT_SCRATCH, 1)},
    {"flat_scratch_hi", make_register(SGPR, FLAT_SCRATCH + 1, 1)},
    {"m0", make_register(SGPR, M0, 1)},
    {"src_scc", make_register(SCC, 0, 1)},
    {"src_vccz", make_register(VCCZ, 0, 1)},
    {"src_execz", make_register(EXECZ, 0, 1)},
    {"off", {}},
};

constexpr double INVERSE_TWO_PI = 0x1.45f306dc9c882p-3;
constexpr Named<double> INLINE_FLOATS[] = {
    {"0.5", 0.5},
    {"-0.5", -0.5},
    {"1.0", 1},
    {"-1.0", -1},
    {"2.0", 2},
    {"-2.0", -2},
    {"4.0", 4},
    {"-4.0", -4},
    {"0.15915494", INVERSE_TWO_PI},
    {"0.15915494309189532", INVERSE_TWO_PI},
};

constexpr Named<BitField> SDWA_FIELDS[] = {
    {"BYTE_0", {0, 8}},  {"BYTE_1", {8, 8}},   {"BYTE_2", {16, 8}}, {"BYTE_3", {24, 8}},
    {"WORD_0", {0, 16}}, {"WORD_1", {16, 16}}, {"DWORD", {0, 32}},
};

constexpr Named<UnusedBits> SDWA_UNUSED_BITS[] = {
    {"UNUSED_PAD", UnusedBits::PAD},
    {"UNUSED_SEXT", UnusedBits::SIGN_EXTEND},
    {"UNUSED_PRESERVE", UnusedBits::PRESERVE},
};

constexpr Named<DppControl> DPP_CONTROLS[] = {
    {"quad_perm", DppControl::QUAD_PERMUTE},    {"row_shl", DppControl::ROW_SHIFT_LEFT},
    {"row_shr", DppControl::ROW_SHIFT_RIGHT},   {"row_ror", DppControl::ROW_ROTATE_RIGHT},
    {"wave_shl", DppControl::WAVE_SHIFT_LEFT},  {"wave_rol", DppControl::WAVE_ROTATE_LEFT},
    {"wave_shr", DppControl::WAVE_SHIFT_RIGHT}, {"wave_ror", DppControl::WAVE_ROTATE_RIGHT},
    {"row_mirror", DppControl::ROW_MIRROR},     {"row_half_mirror", DppControl::ROW_HALF_MIRROR},
    {"row_bcast", DppControl::ROW_BROADCAST},
};

constexpr Named<bool Modifiers::*> FLAGS[] = {
    {"glc", &Modifiers::glc}, {"offen", &Modifiers::offen}, {"idxen", &Modifiers::idxen},
    {"lds", &Modifiers::lds}, {"clamp", &Modifiers::clamp}, {"bound_ctrl", &Modifiers::bound_control},
};

constexpr Named<i8> OUTPUT_EXPONENTS[] = {{"mul:2", 1}, {"mul:4", 2}, {"div:2", -1}};

bool remove_prefix(string_view &text, string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Removes opening_text and the closing character that matches it.
bool remove_wrapper(string_view &text, string_view opening_text) {
  if (!remove_prefix(text, opening_text)) return false;
  text.remove_suffix(1);
  return true;
}

std::optional<u64> parse_integer(string_view text) {
  bool is_negative = remove_prefix(text, "-");
  int base = remove_prefix(text, "0x") ? 16 : 10;
  u64 value;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
  if (error != std::errc() || end != text.end()) return {};
  return is_negative ? -value : value;
}

// Parses "v3" or "s[4:7]".
std::optional<Operand> parse_register(string_view text) {
  OperandKind kind = remove_prefix(text, "v") ? VGPR : remove_prefix(text, "s") ? SGPR : NONE;
  remove_wrapper(text, "[");
  size_t colon = text.find(':');
  auto first = parse_integer(text.substr(0, colon)), last = parse_integer(text.substr(colon + 1));
  if (kind == NONE || !first || !last) return {};
  return make_register(kind, *first, *last - *first + 1);
}

std::optional<Operand> parse_plain_operand(string_view text, u32 first_word) {
  if (auto operand = parse_register(text)) return operand;
  if (auto value = parse_integer(text))
    return Operand{.value = *value, .kind = text.starts_with("0x") && !(*value >> 32) ? LITERAL : CONSTANT};
  if (auto *operand = find_value(NAMED_OPERANDS, text)) return *operand;
  if (auto *value = find_value(INLINE_FLOATS, text))
    return Operand{.value = std::bit_cast<u64>(*value), .kind = INLINE_FLOAT};
  if (text.ends_with(')')) return Operand{.value = u16(first_word), .kind = CONSTANT};
  return {};
}

std::optional<Operand> parse_operand(string_view text, u32 first_word) {
  bool is_negative_number = text.size() > 1 && text[1] >= '0' && text[1] <= '9';
  bool negate = remove_wrapper(text, "neg(") || (!is_negative_number && remove_prefix(text, "-"));
  bool sign_extend = remove_wrapper(text, "sext("), absolute = remove_wrapper(text, "|");
  remove_wrapper(text, "lit(");
  auto operand = parse_plain_operand(text, first_word);
  if (operand) operand->negate = negate, operand->absolute = absolute, operand->sign_extend = sign_extend;
  return operand;
}

// Packs "[0,1,2,3]" into two bits a lane.
u8 parse_quad_permutation(string_view text) {
  u8 selectors = 0;
  for (int lane = 0; lane < 4; lane++) selectors |= (text[1 + 2 * lane] - '0') << 2 * lane;
  return selectors;
}

// Returns false if the modifier is unknown.
bool parse_modifier(string_view text, u32 first_word, Modifiers &modifiers) {
  size_t colon = text.find(':');
  string_view name = text.substr(0, colon), argument = text.substr(colon + 1);
  // The only symbolic argument is ds_swizzle_b32's offset:swizzle(...).
  u32 number = parse_integer(argument).value_or(u16(first_word));
  if (auto *flag = find_value(FLAGS, name))
    modifiers.**flag = true;
  else if (auto *exponent = find_value(OUTPUT_EXPONENTS, text))
    modifiers.output_exponent = *exponent;
  else if (name == "offset" || name == "offset0")
    modifiers.offset = number;
  else if (name == "offset1")
    modifiers.second_offset = number;
  else if (name == "row_mask")
    modifiers.row_mask = number;
  else if (name == "bank_mask")
    modifiers.bank_mask = number;
  else if (auto *unused_bits = find_value(SDWA_UNUSED_BITS, argument))
    modifiers.unused_bits = *unused_bits;
  else if (auto *field = find_value(SDWA_FIELDS, argument))
    (name == "dst_sel" ? modifiers.destination_field : modifiers.source_fields[name == "src1_sel"]) = *field;
  else if (auto *control = find_value(DPP_CONTROLS, name)) {
    modifiers.dpp_control = *control;
    modifiers.dpp_argument = *control == DppControl::QUAD_PERMUTE ? parse_quad_permutation(argument) : number;
  } else
    return name == "slc" || name.contains("cnt("); // A cache policy, or a further counter of s_waitcnt.
  return true;
}

// Removes and returns the text up to the first space outside parentheses.
string_view remove_token(string_view &text) {
  size_t length = 0;
  for (int depth = 0; length < text.size() && (depth || text[length] != ' '); length++)
    depth += (text[length] == '(') - (text[length] == ')');
  string_view token = text.substr(0, length);
  text.remove_prefix(length);
  while (remove_prefix(text, " ")) continue;
  return token;
}
} // namespace

ParsedInstruction parse_instruction(string_view text, u32 first_word) {
  ParsedInstruction instruction;
  instruction.mnemonic = remove_token(text);
  for (string_view suffix : {"_e32", "_e64", "_sdwa", "_dpp"})
    if (instruction.mnemonic.ends_with(suffix)) instruction.mnemonic.remove_suffix(suffix.size());
  // Commas separate the operands, and spaces the modifiers that follow them.
  for (bool expects_operand = true; !text.empty();) {
    string_view token = remove_token(text);
    if (expects_operand) {
      expects_operand = token.ends_with(',');
      token.remove_suffix(expects_operand);
      auto operand = parse_operand(token, first_word);
      if (!operand || instruction.operand_count == MAXIMUM_OPERAND_COUNT)
        instruction.unsupported_token = token;
      else
        instruction.operands[instruction.operand_count++] = *operand;
    } else if (!parse_modifier(token, first_word, instruction.modifiers)) {
      instruction.unsupported_token = token;
    }
  }
  return instruction;
}

void assign_operand_type(Operand &operand, OperandType type) {
  using enum OperandType;
  operand.type = type;
  if (operand.kind == NONE || operand.kind == VGPR || operand.kind == SGPR) return;
  operand.dword_count = type == B64 || type == I64 || type == F64 || type == LANE_MASK ? 2 : 1;
  if (operand.kind == LITERAL) {
    operand.value = type == F64 ? operand.value << 32 : type == I64 ? u64(i32(operand.value)) : operand.value;
    operand.kind = CONSTANT;
  } else if (operand.kind == INLINE_FLOAT) {
    float value = std::bit_cast<double>(operand.value);
    if (operand.dword_count == 1)
      operand.value = type == F16 ? std::bit_cast<u16>(_Float16(value)) : std::bit_cast<u32>(value);
    operand.kind = CONSTANT;
  }
}
