// ROCr's loader copies a code object's ELF header and dynamic symbol table to GPU memory with its code.
#include "gpu_pointers.h"
#include <algorithm>
#include <array>
#include <cstring>
#include <elf.h>

namespace {
// Index: a DT_* tag. Value: its d_val, or zero.
using DynamicTags = std::array<u64, DT_NUM + 1>;
constexpr size_t GNU_HASH_INDEX = DT_NUM;

// A defective kernel may have overwritten the tables, so unmapped bytes read as zero.
template <class T> T read_gpu_value(u64 gpu_address) {
  T value{};
  for (size_t index = 0; index < sizeof value; index++)
    if (u8 *byte = find_host_address(gpu_address + index)) reinterpret_cast<u8 *>(&value)[index] = *byte;
  return value;
}

// Returns zero if no page from gpu_address down to the start of its mapping begins with an ELF header.
u64 find_load_address(u64 gpu_address) {
  for (u64 page_address = gpu_address & -PAGE_BYTES; u8 *page = find_host_address(page_address);
       page_address -= PAGE_BYTES)
    if (!memcmp(page, ELFMAG, SELFMAG)) return page_address;
  return 0;
}

DynamicTags read_dynamic_tags(u64 load_address) {
  DynamicTags tags{};
  auto header = read_gpu_value<Elf64_Ehdr>(load_address);
  for (u32 index = 0; index < header.e_phnum; index++) {
    auto segment = read_gpu_value<Elf64_Phdr>(load_address + header.e_phoff + index * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_DYNAMIC) continue;
    for (u64 address = load_address + segment.p_vaddr;; address += sizeof(Elf64_Dyn)) {
      auto entry = read_gpu_value<Elf64_Dyn>(address);
      if (entry.d_tag == DT_NULL) break;
      if (entry.d_tag == DT_GNU_HASH) tags[GNU_HASH_INDEX] = entry.d_un.d_val;
      if (u64(entry.d_tag) < DT_NUM) tags[entry.d_tag] = entry.d_un.d_val;
    }
  }
  return tags;
}

// No tag gives the size of the symbol table. A hash table or the string table follows it.
u64 find_symbol_table_end(const DynamicTags &tags) {
  u64 end_offset = tags[DT_STRTAB];
  for (u64 offset : {tags[DT_HASH], tags[GNU_HASH_INDEX]})
    if (offset > tags[DT_SYMTAB]) end_offset = std::min(end_offset, offset);
  return std::min(end_offset, GPU_ADDRESS_LIMIT);
}
} // namespace

std::string find_kernel_name(u64 kernel_object) {
  u64 load_address = find_load_address(kernel_object);
  DynamicTags tags = load_address ? read_dynamic_tags(load_address) : DynamicTags{};
  for (u64 offset = tags[DT_SYMTAB], end_offset = find_symbol_table_end(tags); offset < end_offset;
       offset += sizeof(Elf64_Sym)) {
    u64 symbol_address = load_address + offset;
    auto *value = find_gpu_object<u64>(symbol_address + offsetof(Elf64_Sym, st_value));
    if (!value) break;
    if (load_address + *value != kernel_object) continue;
    std::string name;
    u64 name_address = load_address + tags[DT_STRTAB] + read_gpu_value<Elf64_Sym>(symbol_address).st_name;
    while (char character = read_gpu_value<char>(name_address++)) name += character;
    if (name.ends_with(".kd")) name.resize(name.size() - strlen(".kd"));
    return name;
  }
  return "(unnamed)";
}
