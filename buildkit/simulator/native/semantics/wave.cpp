#include "semantics/wave.h"
#include "semantics/instruction.h"

namespace {
u32 build_host_float_control(u32 round_field, u32 denormal_field) {
  constexpr u32 DENORMALS_ARE_ZERO = 1 << 6, FLUSH_TO_ZERO = 1 << 15, ROUND_SHIFT = 13;
  // The GPU's order is nearest, up, down, zero. The host's is nearest, down, up, zero.
  constexpr u32 HOST_ROUND_FIELDS[] = {0, 2, 1, 3};
  return DEFAULT_HOST_FLOAT_CONTROL | HOST_ROUND_FIELDS[round_field & 3] << ROUND_SHIFT |
         (denormal_field & ALLOW_INPUT_DENORMALS ? 0 : DENORMALS_ARE_ZERO) |
         (denormal_field & ALLOW_OUTPUT_DENORMALS ? 0 : FLUSH_TO_ZERO);
}
} // namespace

void Wave::set_mode(u32 value) {
  mode = value;
  u32 single_round = mode >> MODE_SINGLE_ROUND_SHIFT, double_round = mode >> MODE_DOUBLE_ROUND_SHIFT;
  auto set_control = [&](FloatMode float_mode, u32 round_field, u32 denormal_field) {
    host_float_controls[u32(float_mode)] = build_host_float_control(round_field, denormal_field);
  };
  set_control(FloatMode::SINGLE, single_round, mode >> MODE_SINGLE_DENORMAL_SHIFT);
  set_control(FloatMode::DOUBLE, double_round, mode >> MODE_DOUBLE_DENORMAL_SHIFT);
  set_control(FloatMode::FLUSH, single_round, 0);
  set_control(FloatMode::PRESERVE, single_round, ALLOW_INPUT_DENORMALS | ALLOW_OUTPUT_DENORMALS);
}

bool Wave::read_condition(const Operand &operand) const {
  switch (operand.kind) {
  case OperandKind::SCC: return scc;
  case OperandKind::VCCZ: return !read_sgpr_pair(VCC);
  case OperandKind::EXECZ: return !get_exec();
  default: report_stop(StopKind::UNSUPPORTED, "an operand that is not scalar");
  }
}

void Wave::report_stop(StopKind kind, std::string_view cause) const {
  ::report_stop(kind, cause, {dispatch->packet.kernel_object, instruction->address, instruction->text});
}
