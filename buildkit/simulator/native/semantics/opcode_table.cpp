#include "semantics/opcode_table.h"
#include <map>

namespace {
struct Processor {
  std::string_view name;
  Generation generation;
};
constexpr Processor PROCESSORS[] = {{"gfx803", Generation::GFX8}};

constexpr void (*FAMILIES[])(OpcodeTable &) = {
    define_scalar_alu,   define_scalar_memory,   define_control_flow,      define_vector_integer,
    define_vector_float, define_vector_division, define_vector_conversion, define_vector_comparison,
    define_cross_lane,   define_vector_memory,   define_atomics,
};
} // namespace

struct OpcodeTable::Entries : std::map<std::string, Opcode, std::less<>> {};

OpcodeTable::OpcodeTable(Generation generation) : generation(generation), entries(*new Entries) {
  for (auto define_family : FAMILIES) define_family(*this);
}

const OpcodeTable *OpcodeTable::build_for_target(std::string_view target) {
  for (const Processor &processor : PROCESSORS)
    if (processor.name == target) return new OpcodeTable(processor.generation);
  return nullptr;
}

Opcode &OpcodeTable::define_opcode(const Mnemonic &mnemonic, const Opcode &opcode) {
  std::string name;
  for (const char *part : mnemonic.parts) name += part;
  // Clang 17 cannot compile operator[] of the maps in libstdc++ 14.
  return entries.emplace(name, opcode).first->second = opcode;
}

Opcode &OpcodeTable::define_handler(const Mnemonic &mnemonic, Handler handler) {
  return define_opcode(mnemonic, {.handler = handler});
}

const Opcode *OpcodeTable::find_opcode(std::string_view mnemonic) const {
  auto entry = entries.find(mnemonic);
  return entry == entries.end() ? nullptr : &entry->second;
}

std::string OpcodeTable::list_mnemonics() const {
  std::string text;
  for (const auto &[name, opcode] : entries) text += name + '\n';
  return text;
}

// For the test that every opcode is covered. Returns null if the target has no semantics.
extern "C" __attribute__((visibility("default"))) const char *buildkit_simulator_list_opcodes(const char *target) {
  const OpcodeTable *table = OpcodeTable::build_for_target(target);
  return table ? (new std::string(table->list_mnemonics()))->c_str() : nullptr;
}
