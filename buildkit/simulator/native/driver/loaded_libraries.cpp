#include "simulator.h"
#include <link.h>

std::string find_loaded_library(std::string_view name_prefix) {
  struct Search {
    std::string_view name_prefix;
    std::string path;
  } search{name_prefix, {}};
  dl_iterate_phdr(
      [](dl_phdr_info *library, size_t, void *user_data) -> int {
        auto &search = *static_cast<Search *>(user_data);
        std::string_view path = library->dlpi_name;
        if (path.substr(path.rfind('/') + 1).starts_with(search.name_prefix)) search.path = path;
        return !search.path.empty();
      },
      &search);
  return search.path;
}
