// Scalar arithmetic. A function's signature gives the operand types: a bool result or a WithFlag's flag goes to SCC.
#include "semantics/arithmetic.h"
#include "semantics/opcode_table.h"
#include <utility>

namespace {
// Parameters that are no source operands. They follow the others.
struct Scc {
  bool value;
};
struct Destination {
  u64 value;
};

template <class T> T read_parameter(const Wave &wave, const Instruction &instruction, u32 operand_index) {
  if constexpr (std::is_same_v<T, Scc>)
    return {wave.scc};
  else if constexpr (std::is_same_v<T, Destination>)
    return {wave.read_scalar(instruction.operands[0])};
  else
    return wave.read_scalar<T>(instruction.operands[operand_index]);
}

template <class T> void write_result(Wave &wave, const Operand &destination, T result) {
  if constexpr (std::is_same_v<T, bool>)
    wave.scc = result;
  else if constexpr (requires { result.flag; })
    write_result(wave, destination, result.value), wave.scc = result.flag;
  else if constexpr (sizeof(T) == 8)
    wave.write_sgpr_pair(destination.index, result);
  else
    wave.sgprs[destination.index] = result;
}

template <class Function, u32 FIRST_SOURCE, class... Sources>
void execute_scalar(Wave &wave, const Instruction &instruction) {
  [&]<size_t... INDEX>(std::index_sequence<INDEX...>) {
    write_result(wave, instruction.operands[0],
                 Function{}(read_parameter<Sources>(wave, instruction, FIRST_SOURCE + INDEX)...));
  }(std::index_sequence_for<Sources...>{});
}

template <class Function, class Result, class... Sources>
consteval Opcode describe_scalar(Result (Function::*)(Sources...) const) {
  constexpr u32 FIRST_SOURCE = !std::is_same_v<Result, bool>;
  Opcode opcode{.handler = execute_and_advance<execute_scalar<Function, FIRST_SOURCE, Sources...>>};
  OperandType *type = opcode.operand_types + FIRST_SOURCE;
  ((*type++ = OPERAND_TYPE<Sources>), ...);
  return opcode;
}

template <class Function> void define_scalar(OpcodeTable &table, const Mnemonic &mnemonic, Function) {
  static constexpr Opcode OPCODE = describe_scalar(&Function::operator());
  table.define_opcode(mnemonic, OPCODE);
}

template <class T> WithFlag<T> flag_nonzero(T value) { return {value, value != 0}; }
WithFlag<u32> flag_carry(u64 exact) { return {u32(exact), exact != u32(exact)}; }
WithFlag<u32> flag_overflow(i64 exact) { return {u32(exact), exact != i32(exact)}; }
u32 get_distance_from_zero(u32 value) { return i32(value) < 0 ? -value : value; }

// Sets all four bits of each quad that has any.
template <class T> T fill_quads(T value) {
  value |= value >> 1;
  return ((value | value >> 2) & T(0x1111111111111111)) * 15;
}

template <class Function> void save_and_update_exec(Wave &wave, const Instruction &instruction) {
  u64 exec = wave.get_exec(), result = Function{}(wave.read_scalar(instruction.operands[1]), exec);
  wave.write_scalar(instruction.operands[0], exec);
  wave.write_sgpr_pair(EXEC, result);
  wave.scc = result;
}

template <class Function> void define_logical(OpcodeTable &table, const char *name, Function) {
  define_scalar(table, {name, "_b32"}, [](u32 a, u32 b) { return flag_nonzero<u32>(Function{}(a, b)); });
  define_scalar(table, {name, "_b64"}, [](u64 a, u64 b) { return flag_nonzero<u64>(Function{}(a, b)); });
  table.define_handler({name, "_saveexec_b64"}, execute_and_advance<save_and_update_exec<Function>>).operand_types[1] =
      OperandType::B64;
}

void define_logical_operations(OpcodeTable &table) {
  define_logical(table, "s_and", [](u64 a, u64 b) { return a & b; });
  define_logical(table, "s_or", [](u64 a, u64 b) { return a | b; });
  define_logical(table, "s_xor", [](u64 a, u64 b) { return a ^ b; });
  define_logical(table, "s_andn2", [](u64 a, u64 b) { return a & ~b; });
  define_logical(table, "s_orn2", [](u64 a, u64 b) { return a | ~b; });
  define_logical(table, "s_nand", [](u64 a, u64 b) { return ~(a & b); });
  define_logical(table, "s_nor", [](u64 a, u64 b) { return ~(a | b); });
  define_logical(table, "s_xnor", [](u64 a, u64 b) { return ~(a ^ b); });
}

// Adds M0 to the index of operand INDEXED_OPERAND. A register out of range reads as s0, and is not written.
template <u32 INDEXED_OPERAND> void move_relative(Wave &wave, const Instruction &instruction) {
  Operand operands[] = {instruction.operands[0], instruction.operands[1]}, &indexed = operands[INDEXED_OPERAND];
  u32 index = indexed.index + wave.sgprs[M0];
  bool is_in_range = index <= VCC - indexed.dword_count;
  indexed.index = is_in_range ? index : 0;
  if (is_in_range || INDEXED_OPERAND) wave.write_scalar(operands[0], wave.read_scalar(operands[1]));
}

template <class T> void define_bit_operations(OpcodeTable &table) {
  using Signed = std::make_signed_t<T>;
  static constexpr u32 WIDTH = BIT_COUNT<T>;
  const char *suffix = BITS_SUFFIX<T>;
  define_scalar(table, {"s_mov", suffix}, [](T a) { return a; });
  define_scalar(table, {"s_cmov", suffix}, [](T a, Scc scc, Destination d) -> T { return scc.value ? a : d.value; });
  define_scalar(table, {"s_cselect", suffix}, [](T a, T b, Scc scc) { return scc.value ? a : b; });
  define_scalar(table, {"s_not", suffix}, [](T a) { return flag_nonzero(~a); });
  define_scalar(table, {"s_wqm", suffix}, [](T a) { return flag_nonzero(fill_quads(a)); });
  define_scalar(table, {"s_lshl", suffix}, [](T a, u32 b) { return flag_nonzero(a << b % WIDTH); });
  define_scalar(table, {"s_lshr", suffix}, [](T a, u32 b) { return flag_nonzero(a >> b % WIDTH); });
  define_scalar(table, {"s_ashr", TYPE_SUFFIX<Signed>}, [](Signed a, u32 b) { return flag_nonzero(a >> b % WIDTH); });
  define_scalar(table, {"s_bfe", TYPE_SUFFIX<T>},
                [](T a, u32 b) { return flag_nonzero(extract_bits(a, b % WIDTH, b >> 16 & 127)); });
  define_scalar(table, {"s_bfe", TYPE_SUFFIX<Signed>},
                [](Signed a, u32 b) { return flag_nonzero(extract_bits(a, b % WIDTH, b >> 16 & 127)); });
  define_scalar(table, {"s_bfm", suffix}, [](u32 a, u32 b) { return build_bit_mask<T>(a, b); });
  define_scalar(table, {"s_brev", suffix}, [](T a) -> T { return __builtin_bitreverse64(a) >> (64 - WIDTH); });
  define_scalar(table, {"s_bcnt0_i32", suffix}, [](T a) { return flag_nonzero(std::popcount(~a)); });
  define_scalar(table, {"s_bcnt1_i32", suffix}, [](T a) { return flag_nonzero(std::popcount(a)); });
  define_scalar(table, {"s_ff0_i32", suffix}, [](T a) { return find_lowest_one(~a); });
  define_scalar(table, {"s_ff1_i32", suffix}, [](T a) { return find_lowest_one(a); });
  define_scalar(table, {"s_flbit_i32", suffix}, [](T a) { return count_leading_zeros(a); });
  define_scalar(table, {"s_flbit_i32", WIDTH == 64 ? "_i64" : ""}, [](Signed a) { return count_leading_sign_bits(a); });
  define_scalar(table, {"s_bitset0", suffix}, [](u32 a, Destination d) -> T { return d.value & ~(T(1) << a % WIDTH); });
  define_scalar(table, {"s_bitset1", suffix}, [](u32 a, Destination d) -> T { return d.value | T(1) << a % WIDTH; });
  define_scalar(table, {"s_bitcmp0", suffix}, [](T a, u32 b) -> bool { return ~a >> b % WIDTH & 1; });
  define_scalar(table, {"s_bitcmp1", suffix}, [](T a, u32 b) -> bool { return a >> b % WIDTH & 1; });
  table.define_handler({"s_movreld", suffix}, execute_and_advance<move_relative<0>>).operand_types[1] = OPERAND_TYPE<T>;
  table.define_handler({"s_movrels", suffix}, execute_and_advance<move_relative<1>>);
}

// Second is T, or the 16-bit immediate of s_cmpk_*.
template <class T, class Second> void define_comparisons(OpcodeTable &table, const char *prefix) {
  const char *suffix = TYPE_SUFFIX<T>;
  define_scalar(table, {prefix, "_eq", suffix}, [](T a, Second b) { return a == b; });
  define_scalar(table, {prefix, "_lg", suffix}, [](T a, Second b) { return a != b; });
  if constexpr (sizeof(T) == 4) {
    define_scalar(table, {prefix, "_gt", suffix}, [](T a, Second b) { return a > b; });
    define_scalar(table, {prefix, "_ge", suffix}, [](T a, Second b) { return a >= b; });
    define_scalar(table, {prefix, "_lt", suffix}, [](T a, Second b) { return a < b; });
    define_scalar(table, {prefix, "_le", suffix}, [](T a, Second b) { return a <= b; });
  }
}

template <class T> void define_extrema(OpcodeTable &table) {
  define_scalar(table, {"s_min", TYPE_SUFFIX<T>}, [](T a, T b) { return WithFlag<T>{get_lesser(a, b), a < b}; });
  define_scalar(table, {"s_max", TYPE_SUFFIX<T>}, [](T a, T b) { return WithFlag<T>{get_greater(a, b), a > b}; });
}

void define_arithmetic(OpcodeTable &table) {
  define_scalar(table, "s_add_u32", [](u32 a, u32 b) { return flag_carry(u64(a) + b); });
  define_scalar(table, "s_sub_u32", [](u32 a, u32 b) { return flag_carry(u64(a) - b); });
  define_scalar(table, "s_addc_u32", [](u32 a, u32 b, Scc scc) { return flag_carry(u64(a) + b + scc.value); });
  define_scalar(table, "s_subb_u32", [](u32 a, u32 b, Scc scc) { return flag_carry(u64(a) - b - scc.value); });
  define_scalar(table, "s_add_i32", [](i32 a, i32 b) { return flag_overflow(i64(a) + b); });
  define_scalar(table, "s_sub_i32", [](i32 a, i32 b) { return flag_overflow(i64(a) - b); });
  define_scalar(table, "s_mul_i32", [](u32 a, u32 b) { return a * b; });
  define_scalar(table, "s_abs_i32", [](u32 a) { return flag_nonzero(get_distance_from_zero(a)); });
  define_scalar(table, "s_absdiff_i32", [](u32 a, u32 b) { return flag_nonzero(get_distance_from_zero(a - b)); });
  define_scalar(table, "s_sext_i32_i8", [](i32 a) -> i32 { return i8(a); });
  define_scalar(table, "s_sext_i32_i16", [](i32 a) -> i32 { return i16(a); });
  define_scalar(table, "s_movk_i32", [](i16 a) -> i32 { return a; });
  define_scalar(table, "s_cmovk_i32", [](i16 a, Scc scc, Destination d) -> i32 { return scc.value ? a : d.value; });
  define_scalar(table, "s_addk_i32", [](i16 a, Destination d) { return flag_overflow(i64(i32(d.value)) + a); });
  define_scalar(table, "s_mulk_i32", [](i16 a, Destination d) -> u32 { return d.value * a; });
}
} // namespace

void define_scalar_alu(OpcodeTable &table) {
  define_arithmetic(table);
  define_extrema<u32>(table), define_extrema<i32>(table);
  define_logical_operations(table);
  define_bit_operations<u32>(table), define_bit_operations<u64>(table);
  define_comparisons<u32, u32>(table, "s_cmp"), define_comparisons<i32, i32>(table, "s_cmp");
  define_comparisons<u64, u64>(table, "s_cmp");
  define_comparisons<u32, u16>(table, "s_cmpk"), define_comparisons<i32, i16>(table, "s_cmpk");
}
