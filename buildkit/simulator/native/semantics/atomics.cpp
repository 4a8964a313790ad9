// Atomic read-modify-write instructions: flat, buffer and LDS. Lanes take effect in ascending order.
#include "semantics/address_spaces.h"
#include "semantics/arithmetic.h"
#include "semantics/opcode_table.h"

namespace {
struct AtomicRows {
  const u32 *data, *second_data;
  u32 *result; // Null if the instruction returns nothing.
};

// Returns whether memory changed.
template <class T>
bool update_lanes(Wave &wave, const Instruction &instruction, const AddressSpace &space, AtomicRows rows) {
  bool has_changed = false;
  FOR_EACH_LANE_IN (lane, wave.get_exec()) {
    HostSpan span = space.resolve_lane(lane, 0);
    T previous = 0;
    if (T *location = reinterpret_cast<T *>(span.address)) {
      if (u64(location) % sizeof(T) || span.size < sizeof(T)) wave.report_stop(StopKind::ERROR, "misaligned atomic");
      T data = load_lane<T>(rows.data, lane), second_data = load_lane<T>(rows.second_data, lane), desired;
      previous = __atomic_load_n(location, __ATOMIC_SEQ_CST);
      do desired = instruction.opcode->atomic_function(previous, data, second_data);
      while (desired != previous &&
             !__atomic_compare_exchange_n(location, &previous, desired, true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
      has_changed |= desired != previous;
    }
    if (rows.result) store_lane(rows.result, lane, previous);
  }
  return has_changed;
}

bool update_memory(Wave &wave, const Instruction &instruction, const AddressSpace &space, AtomicRows rows) {
  wave.select_float_mode(instruction.opcode->float_mode);
  if (instruction.opcode->atomic_byte_count == 8) return update_lanes<u64>(wave, instruction, space, rows);
  return update_lanes<u32>(wave, instruction, space, rows);
}

// The data operand of cmpswap has the comparand after the value. With glc, the first operand receives the result.
template <class Space> void execute_global_atomic(Wave &wave, const Instruction &instruction) {
  bool returns = instruction.modifiers.glc, is_buffer = std::is_same_v<Space, BufferSpace>;
  u32 address_operand = is_buffer || returns;
  const Operand &data = instruction.operands[is_buffer ? 0 : address_operand + 1];
  u32 second_index = data.index + data.dword_count - instruction.opcode->atomic_byte_count / 4;
  AtomicRows rows{wave.get_rows(data), wave.vgprs[second_index],
                  returns ? wave.get_rows(instruction.operands[0]) : nullptr};
  if (update_memory(wave, instruction, Space(wave, instruction, address_operand, READS_MEMORY), rows))
    wave.effects |= WRITES_MEMORY;
}

// Of two data operands, the last is the value and the first is the comparand or the mask.
template <bool RETURNS> void execute_local_atomic(Wave &wave, const Instruction &instruction) {
  const Operand *operands = instruction.operands;
  AtomicRows rows{wave.get_rows(operands[instruction.operand_count - 1]), wave.get_rows(operands[RETURNS + 1]),
                  RETURNS ? wave.get_rows(operands[0]) : nullptr};
  update_memory(wave, instruction, LocalSpace(wave, instruction, RETURNS, 0), rows);
}

// An empty name means that the instruction does not exist for that memory.
struct AtomicNames {
  const char *global, *local, *local_suffix;
};

void define_atomic_forms(OpcodeTable &table, AtomicNames names, Opcode opcode) {
  auto define_form = [&](const Mnemonic &mnemonic, Handler handler) {
    table.define_opcode(mnemonic, opcode).handler = handler;
  };
  if (*names.global) {
    const char *suffix = opcode.atomic_byte_count == 8 ? "_x2" : "";
    define_form({"flat_atomic_", names.global, suffix}, execute_and_advance<execute_global_atomic<FlatSpace>>);
    define_form({"buffer_atomic_", names.global, suffix}, execute_and_advance<execute_global_atomic<BufferSpace>>);
  }
  define_form({"ds_", names.local, "_rtn", names.local_suffix}, execute_and_advance<execute_local_atomic<true>>);
  // An exchange that returns nothing is ds_write.
  if (std::string_view(names.local) != "wrxchg")
    define_form({"ds_", names.local, names.local_suffix}, execute_and_advance<execute_local_atomic<false>>);
}

// Function takes the previous value, the data and, optionally, the second data.
template <class T, class Function> void define_atomic(OpcodeTable &table, AtomicNames names, Function) {
  AtomicFunction atomic_function = [](u64 previous, u64 data, u64 second_data) -> u64 {
    auto convert = [](u64 bits) { return bit_cast<T>(Bits<T>(bits)); };
    if constexpr (std::is_invocable_v<Function, T, T>)
      return get_bits<T>(Function{}(convert(previous), convert(data)));
    else
      return get_bits<T>(Function{}(convert(previous), convert(data), convert(second_data)));
  };
  FloatMode float_mode = std::is_integral_v<T> ? FloatMode::NONE
                         : sizeof(T) == 4      ? FloatMode::SINGLE
                                               : FloatMode::DOUBLE;
  define_atomic_forms(table, names,
                      {.float_mode = float_mode, .atomic_function = atomic_function, .atomic_byte_count = sizeof(T)});
}

template <class T> void define_integer_atomics(OpcodeTable &table) {
  using Signed = std::make_signed_t<T>;
  const char *bits = BITS_SUFFIX<T>, *suffix = TYPE_SUFFIX<T>;
  define_atomic<T>(table, {"swap", "wrxchg", bits}, [](T, T data) { return data; });
  define_atomic<T>(table, {"cmpswap", "cmpst", bits},
                   [](T value, T data, T comparand) { return value == comparand ? data : value; });
  define_atomic<T>(table, {"and", "and", bits}, [](T value, T data) { return value & data; });
  define_atomic<T>(table, {"or", "or", bits}, [](T value, T data) { return value | data; });
  define_atomic<T>(table, {"xor", "xor", bits}, [](T value, T data) { return value ^ data; });
  define_atomic<T>(table, {"", "mskor", bits}, [](T value, T data, T mask) { return (value & ~mask) | data; });
  define_atomic<T>(table, {"add", "add", suffix}, [](T value, T data) { return value + data; });
  define_atomic<T>(table, {"sub", "sub", suffix}, [](T value, T data) { return value - data; });
  define_atomic<T>(table, {"", "rsub", suffix}, [](T value, T data) { return data - value; });
  define_atomic<T>(table, {"inc", "inc", suffix}, [](T value, T data) { return value >= data ? 0 : value + 1; });
  define_atomic<T>(table, {"dec", "dec", suffix},
                   [](T value, T data) { return !value || value > data ? data : value - 1; });
  define_atomic<T>(table, {"umin", "min", suffix}, [](T value, T data) { return get_lesser(value, data); });
  define_atomic<T>(table, {"umax", "max", suffix}, [](T value, T data) { return get_greater(value, data); });
  define_atomic<Signed>(table, {"smin", "min", TYPE_SUFFIX<Signed>},
                        [](Signed value, Signed data) { return get_lesser(value, data); });
  define_atomic<Signed>(table, {"smax", "max", TYPE_SUFFIX<Signed>},
                        [](Signed value, Signed data) { return get_greater(value, data); });
}

template <class T> void define_float_atomics(OpcodeTable &table) {
  const char *suffix = TYPE_SUFFIX<T>;
  define_atomic<T>(table, {"", "cmpst", suffix},
                   [](T value, T data, T comparand) { return value == comparand ? data : value; });
  define_atomic<T>(table, {"", "min", suffix}, [](T value, T data) { return get_minimum(value, data); });
  define_atomic<T>(table, {"", "max", suffix}, [](T value, T data) { return get_maximum(value, data); });
  if constexpr (sizeof(T) == 4)
    define_atomic<T>(table, {"", "add", suffix}, [](T value, T data) { return value + data; });
}
} // namespace

void define_atomics(OpcodeTable &table) {
  define_integer_atomics<u32>(table), define_integer_atomics<u64>(table);
  define_float_atomics<float>(table), define_float_atomics<double>(table);
}
