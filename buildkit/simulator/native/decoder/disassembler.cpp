#include "decoder/disassembler.h"
#include "decoder/operand.h"
#include <cstring>
#include <dlfcn.h>

namespace {
// From amd_comgr.h, which the toolchain layer need not have. Both functions return 0 on success.
struct Comgr {
  int (*create_disassembly_info)(const char *isa_name, u64 (*read_memory)(u64, char *, u64, void *),
                                 void (*print_instruction)(const char *, void *), void (*print_address)(u64, void *),
                                 u64 *handle);
  int (*disassemble_instruction)(u64 handle, u64 address, void *user_data, u64 *byte_count);
};

struct Request {
  const Encoding &encoding;
  std::string text;
};

void *open_comgr() {
  // HIP has loaded its own copy, which a wheel may have renamed. A second copy would bring a second LLVM.
  if (std::string path = find_loaded_library("libamd_comgr"); !path.empty()) return dlopen(path.c_str(), RTLD_LAZY);
  // A program that uses ROCr without HIP.
  std::string runtime_path = find_loaded_library("libhsa-runtime64");
  for (const std::string &directory : {runtime_path.substr(0, runtime_path.rfind('/') + 1), std::string()})
    for (const char *name : {"libamd_comgr.so.3", "libamd_comgr.so.2", "libamd_comgr.so"})
      if (void *library = dlopen((directory + name).c_str(), RTLD_LAZY)) return library;
  return nullptr;
}

Comgr load_comgr() {
  void *library = open_comgr();
  if (!library) report_stop(StopKind::UNSUPPORTED, format_text("the decoder needs libamd_comgr: %s", dlerror()));
  auto load_function = [&]<class Function>(Function &function, const char *name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (!function) report_stop(StopKind::UNSUPPORTED, format_text("libamd_comgr has no function %s", name));
  };
  Comgr comgr;
  load_function(comgr.create_disassembly_info, "amd_comgr_create_disassembly_info");
  load_function(comgr.disassemble_instruction, "amd_comgr_disassemble_instruction");
  return comgr;
}

const Comgr &get_comgr() {
  static const Comgr comgr = load_comgr();
  return comgr;
}

u64 read_encoding(u64, char *buffer, u64 buffer_size, void *user_data) {
  u64 byte_count = buffer_size < sizeof(Encoding) ? buffer_size : sizeof(Encoding);
  memcpy(buffer, &static_cast<Request *>(user_data)->encoding, byte_count);
  return byte_count;
}

void store_text(const char *text, void *user_data) {
  std::string_view trimmed = text + strspn(text, "\t ");
  static_cast<Request *>(user_data)->text = trimmed.substr(0, trimmed.find_last_not_of(' ') + 1);
}
} // namespace

Disassembler::Disassembler(std::string_view target) {
  std::string isa_name = "amdgcn-amd-amdhsa--" + std::string(target);
  if (int status =
          get_comgr().create_disassembly_info(isa_name.c_str(), read_encoding, store_text, [](u64, void *) {}, &handle))
    report_stop(StopKind::UNSUPPORTED,
                format_text("libamd_comgr has no disassembler for %s (status %d)", isa_name.c_str(), status));
}

std::optional<Disassembly> Disassembler::call_comgr(const Encoding &encoding) const {
  Request request{encoding, {}};
  u64 byte_count;
  if (get_comgr().disassemble_instruction(handle, 0, &request, &byte_count)) return {};
  // LLVM prints an operand that the instruction cannot have with a comment.
  if (request.text.contains("/*")) return {};
  return Disassembly{std::move(request.text), u32(byte_count)};
}

std::optional<Disassembly> Disassembler::disassemble_instruction(const Encoding &encoding) const {
  if (auto disassembly = call_comgr(encoding)) return disassembly;
  // LLVM reports a soft failure for a valid v_cmpx_*_e64 whose destination, the lowest byte, is not EXEC.
  // Disassemble it with EXEC, and take the destination's name from an s_mov_b64 that reads the same register.
  constexpr u32 DESTINATION_MASK = 0xff, S_MOV_B64_TO_S0 = 0xbe800100;
  constexpr std::string_view SUBSTITUTE = "_e64 exec";
  Encoding substituted = encoding;
  substituted.words[0] = (encoding.words[0] & ~DESTINATION_MASK) | EXEC;
  auto comparison = call_comgr(substituted);
  u32 destination = encoding.words[0] & DESTINATION_MASK;
  if (!comparison || !comparison->text.starts_with("v_cmpx_") || destination > EXEC) return {};
  auto move = call_comgr({{S_MOV_B64_TO_S0 | destination, 0, 0}});
  size_t position = comparison->text.find(SUBSTITUTE);
  if (!move || position == std::string::npos) return {};
  comparison->text.replace(position, SUBSTITUTE.size(), "_e64" + move->text.substr(move->text.rfind(' ')));
  return comparison;
}
