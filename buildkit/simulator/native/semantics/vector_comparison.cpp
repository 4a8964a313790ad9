// v_cmp_* writes a lane mask, and v_cmpx_* writes it to EXEC too.
#include "semantics/vector_alu.h"

namespace {
// classes has one bit each for: signaling NaN, quiet NaN, then infinity, normal, denormal and zero from -inf to +inf.
template <class T> bool is_in_classes(T value, u32 classes) {
  u32 rank = !is_finite(value) ? 3 : get_biased_exponent(value) ? 2 : get_magnitude(value) ? 1 : 0;
  u32 bit_index = is_nan(value) ? !is_signaling(value) : get_sign(value) ? 5 - rank : 6 + rank;
  return classes >> bit_index & 1;
}

template <class T, class Function> void define_condition(OpcodeTable &table, const char *condition, Function function) {
  Opcode &opcode = define_vector(table, {"v_cmp_", condition, TYPE_SUFFIX<T>}, function);
  if (std::string_view(condition) == "class") opcode.float_mode = FloatMode::PRESERVE;
  table.define_opcode({"v_cmpx_", condition, TYPE_SUFFIX<T>}, opcode).writes_exec = true;
}

template <class T> void define_conditions(OpcodeTable &table) {
  define_condition<T>(table, "f", [](T, T) { return false; });
  define_condition<T>(table, "lt", [](T a, T b) { return a < b; });
  define_condition<T>(table, "eq", [](T a, T b) { return a == b; });
  define_condition<T>(table, "le", [](T a, T b) { return a <= b; });
  define_condition<T>(table, "gt", [](T a, T b) { return a > b; });
  define_condition<T>(table, "ge", [](T a, T b) { return a >= b; });
  define_condition<T>(table, std::is_integral_v<T> ? "ne" : "neq", [](T a, T b) { return a != b; });
  define_condition<T>(table, std::is_integral_v<T> ? "t" : "tru", [](T, T) { return true; });
  if constexpr (!std::is_integral_v<T>) {
    define_condition<T>(table, "lg", [](T a, T b) { return a < b || a > b; });
    define_condition<T>(table, "o", [](T a, T b) { return a == a && b == b; });
    define_condition<T>(table, "u", [](T a, T b) { return a != a || b != b; });
    define_condition<T>(table, "nge", [](T a, T b) { return !(a >= b); });
    define_condition<T>(table, "nlg", [](T a, T b) { return !(a < b || a > b); });
    define_condition<T>(table, "ngt", [](T a, T b) { return !(a > b); });
    define_condition<T>(table, "nle", [](T a, T b) { return !(a <= b); });
    define_condition<T>(table, "nlt", [](T a, T b) { return !(a < b); });
    define_condition<T>(table, "class", [](T a, u32 b) { return is_in_classes(a, b); });
  }
}

template <class... Types> void define_conditions_for_types(OpcodeTable &table) {
  (define_conditions<Types>(table), ...);
}
} // namespace

void define_vector_comparison(OpcodeTable &table) {
  define_conditions_for_types<u16, i16, f16, u32, i32, float, u64, i64, double>(table);
}
