#include "semantics/vector_modifiers.h"
#include "semantics/vector_alu.h"

struct DppPattern {
  u8 source_lanes[LANE_COUNT];
  u64 lanes_with_source, enabled_lanes;
};

namespace {
// Does nothing for another type.
template <class Function> void call_with_float_type(OperandType type, Function function) {
  if (type == OperandType::F16) function(f16());
  if (type == OperandType::F32) function(float());
  if (type == OperandType::F64) function(double());
}

// Returns -1 if the lane has no source.
int get_dpp_source_lane(DppControl control, int argument, int lane) {
  int row_start = lane & ~15, column = lane & 15;
  switch (control) {
  case DppControl::NONE: return lane;
  case DppControl::QUAD_PERMUTE: return (lane & ~3) | (argument >> 2 * (lane & 3) & 3);
  case DppControl::ROW_SHIFT_LEFT: return column + argument < 16 ? lane + argument : -1;
  case DppControl::ROW_SHIFT_RIGHT: return column >= argument ? lane - argument : -1;
  case DppControl::ROW_ROTATE_RIGHT: return row_start | ((column - argument) & 15);
  case DppControl::WAVE_SHIFT_LEFT: return lane < 63 ? lane + 1 : -1;
  case DppControl::WAVE_ROTATE_LEFT: return (lane + 1) & 63;
  case DppControl::WAVE_SHIFT_RIGHT: return lane - 1;
  case DppControl::WAVE_ROTATE_RIGHT: return (lane - 1) & 63;
  case DppControl::ROW_MIRROR: return lane ^ 15;
  case DppControl::ROW_HALF_MIRROR: return lane ^ 7;
  case DppControl::ROW_BROADCAST: return (lane & ~argument) - 1; // argument is 15 or 31.
  }
  std::unreachable();
}

void apply_dpp(const Operation &operation, const u32 *source, u32 *result, u64 &lane_mask) {
  const DppPattern &pattern = *operation.dpp_pattern;
  u64 valid_lanes = pattern.lanes_with_source;
  if (lane_mask != ALL_LANES)
    FOR_EACH_LANE_IN (lane, valid_lanes) valid_lanes ^= (~lane_mask >> pattern.source_lanes[lane] & 1) << lane;
  Rows<> permuted;
  for (u32 lane = 0; lane < LANE_COUNT; lane++) permuted[lane] = source[pattern.source_lanes[lane]];
  fill_row(result, 0);
  copy_lanes(result, permuted, valid_lanes);
  lane_mask &= pattern.enabled_lanes & (operation.modifiers.bound_control ? ALL_LANES : valid_lanes);
}

void extract_field(const u32 *source, u32 *result, BitField field, bool sign_extend) {
  u32 right_shift = 32 - field.width, left_shift = right_shift - field.offset;
  if (sign_extend) {
    FOR_EACH_LANE (lane) result[lane] = i32(source[lane] << left_shift) >> right_shift;
  } else {
    FOR_EACH_LANE (lane) result[lane] = source[lane] << left_shift >> right_shift;
  }
}

void insert_field(u32 *result, const u32 *previous_result, BitField field, UnusedBits unused_bits) {
  extract_field(result, result, {0, field.width}, unused_bits == UnusedBits::SIGN_EXTEND);
  u32 preserved_bits = unused_bits == UnusedBits::PRESERVE ? ~build_bit_mask<u32>(field.width, field.offset) : 0;
  FOR_EACH_LANE (lane) result[lane] = result[lane] << field.offset | (previous_result[lane] & preserved_bits);
}

void apply_sign_modifiers(const Operand &operand, const u32 *source, u32 *result) {
  u32 sign = operand.type == OperandType::F16 ? FloatFormat<f16>::SIGN : FloatFormat<float>::SIGN;
  u32 kept_bits = operand.absolute ? ~sign : ~0u, flipped_bits = operand.negate ? sign : 0;
  if (operand.type == OperandType::F64) {
    FOR_EACH_LANE (lane) result[lane] = source[lane];
    source += LANE_COUNT, result += LANE_COUNT;
  }
  FOR_EACH_LANE (lane) result[lane] = (source[lane] & kept_bits) ^ flipped_bits;
}

bool must_flush_half(const Wave &wave, const Operation &operation, const Operand &operand, u32 allowing_bit) {
  if (operand.type != OperandType::F16 || operation.float_mode == FloatMode::PRESERVE) return false;
  return operation.opcode->flushes_half_denormals || !(wave.mode >> MODE_DOUBLE_DENORMAL_SHIFT & allowing_bit);
}

void flush_half_denormals(const u32 *source, u32 *result) {
  FOR_EACH_LANE (lane) store_lane(result, lane, flush_denormal(load_lane<f16>(source, lane)));
}

template <class T> void make_nans_quiet(const u32 *source, u32 *result) {
  FOR_EACH_LANE (lane) {
    T value = load_lane<T>(source, lane);
    store_lane(result, lane, is_nan(value) ? make_quiet(value) : value);
  }
}

template <class T> void scale_and_clamp(u32 mode, const Modifiers &modifiers, u32 *result) {
  u32 denormal_field = mode >> (sizeof(T) == 4 ? MODE_SINGLE_DENORMAL_SHIFT : MODE_DOUBLE_DENORMAL_SHIFT);
  // The hardware ignores the output modifier in IEEE mode, and where it would have to keep a denormal.
  if (modifiers.output_exponent && !(mode & MODE_IEEE) && !(denormal_field & ALLOW_OUTPUT_DENORMALS)) {
    T factor = get_power_of_two<T>(modifiers.output_exponent);
    FOR_EACH_LANE (lane) {
      T value = load_lane<T>(result, lane) * factor;
      store_lane(result, lane, value == 0 ? T(0) : value);
    }
  }
  if (!modifiers.clamp) return;
  bool keeps_nan = !(mode & MODE_DX10_CLAMP);
  FOR_EACH_LANE (lane) {
    T value = load_lane<T>(result, lane);
    // A floating-point comparison would compile to a minimum, which flushes denormals.
    bool exceeds_one = get_bits(value) > get_bits(T(1));
    store_lane(result, lane,
               is_nan(value)     ? (keeps_nan ? value : T(0))
               : get_sign(value) ? T(0)
               : exceeds_one     ? T(1)
                                 : value);
  }
}
} // namespace

bool has_modifiers(const Operation &operation) {
  for (const Operand &operand : operation.operands)
    if (operand.negate || operand.absolute || operand.type == OperandType::F16) return true;
  const Modifiers &modifiers = operation.modifiers;
  for (BitField field : {modifiers.destination_field, modifiers.source_fields[0], modifiers.source_fields[1]})
    if (field.width < 32) return true;
  return modifiers.clamp || modifiers.output_exponent || modifiers.dpp_control != DppControl::NONE;
}

const DppPattern *build_dpp_pattern(const Modifiers &modifiers) {
  auto *pattern = new DppPattern();
  for (u32 lane = 0; lane < LANE_COUNT; lane++) {
    int source_lane = get_dpp_source_lane(modifiers.dpp_control, modifiers.dpp_argument, lane);
    pattern->source_lanes[lane] = get_greater(source_lane, 0);
    pattern->lanes_with_source |= u64(source_lane >= 0) << lane;
    pattern->enabled_lanes |= u64(modifiers.row_mask >> lane / 16 & modifiers.bank_mask >> lane / 4 % 4 & 1) << lane;
  }
  return pattern;
}

const u32 *apply_source_modifiers(const Wave &wave, const Operation &operation, u32 source_index, const u32 *source,
                                  u32 *buffer, u64 &lane_mask) {
  const Operand &operand = operation.operands[FIRST_VECTOR_SOURCE + source_index];
  if (source_index == 0 && operation.dpp_pattern)
    apply_dpp(operation, std::exchange(source, buffer), buffer, lane_mask);
  if (source_index < 2)
    if (BitField field = operation.modifiers.source_fields[source_index]; field.width < 32)
      extract_field(std::exchange(source, buffer), buffer, field, operand.sign_extend);
  if (operand.negate || operand.absolute) apply_sign_modifiers(operand, std::exchange(source, buffer), buffer);
  if (must_flush_half(wave, operation, operand, ALLOW_INPUT_DENORMALS))
    flush_half_denormals(std::exchange(source, buffer), buffer);
  // Outside IEEE mode, a selection ignores a signaling NaN as it does a quiet one.
  if (operation.opcode->selects_source && !(wave.mode & MODE_IEEE))
    call_with_float_type(operand.type, [&]<class T>(T) { make_nans_quiet<T>(std::exchange(source, buffer), buffer); });
  return source;
}

void apply_result_modifiers(const Wave &wave, const Operation &operation, u32 *result, const u32 *previous_result) {
  const Modifiers &modifiers = operation.modifiers;
  const Operand &destination = operation.operands[VECTOR_DESTINATION];
  if (modifiers.clamp || modifiers.output_exponent)
    call_with_float_type(destination.type, [&]<class T>(T) { scale_and_clamp<T>(wave.mode, modifiers, result); });
  if (must_flush_half(wave, operation, destination, ALLOW_OUTPUT_DENORMALS)) flush_half_denormals(result, result);
  if (modifiers.destination_field.width < 32)
    insert_field(result, previous_result, modifiers.destination_field, modifiers.unused_bits);
}
