// The C library functions through which a program finds and opens GPUs. Every child process inherits them, so for
// any other path they only call the next definition.
#include "interposition.h"
#include "driver.h"
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <linux/ioctl.h>
#include <optional>
#include <unistd.h>

namespace {
// The topology directory has the simulated versions. Those that it lacks do not exist for the program.
constexpr std::string_view REDIRECTED_PREFIXES[] = {
    "/dev/kfd",       "/dev/dri",           "/dev/accel",
    "/dev/dxg",       "/dev/nvidia",        "/sys/class/kfd",
    "/sys/class/drm", "/sys/module/amdgpu", "/sys/devices/virtual/kfd",
};

class RedirectedPath {
public:
  explicit RedirectedPath(const char *original_path) : path(original_path) {
    for (std::string_view prefix : REDIRECTED_PREFIXES)
      if (original_path && !strncmp(original_path, prefix.data(), prefix.size())) {
        // A truncated path has PATH_MAX characters, which the kernel refuses.
        snprintf(buffer, sizeof buffer, "%s%s", get_topology_directory(), original_path);
        path = buffer;
      }
  }
  operator const char *() const { return path; }

private:
  const char *path;
  char buffer[PATH_MAX + 1];
};

// Returns nothing unless path is a device of the topology, which has a regular file in its place.
std::optional<int> open_device(const char *path) {
  constexpr std::string_view RENDER_NODE_PREFIX = "/dev/dri/renderD";
  if (!path) return std::nullopt;
  bool is_kfd = !strcmp(path, "/dev/kfd");
  bool is_render_node = !strncmp(path, RENDER_NODE_PREFIX.data(), RENDER_NODE_PREFIX.size());
  if (!is_kfd && !is_render_node) return std::nullopt;
  if (NEXT_DEFINITION("access", int(const char *, int))(RedirectedPath(path), F_OK)) return std::nullopt;
  if (is_kfd) return get_driver().memory.duplicate_backing_fd();
  return get_driver().open_render_node(atoi(path + RENDER_NODE_PREFIX.size()));
}
} // namespace

// Assembler names keep these definitions apart from the headers' declarations, which say that path is never null.
// On x86-64 a variadic argument is passed like a named one.
#define INTERPOSE(Result, name, parameters)                                                                            \
  EXPORT Result interpose_##name parameters asm(#name);                                                                \
  Result interpose_##name parameters

#define REDIRECT(Result, name, parameters, ...)                                                                        \
  INTERPOSE(Result, name, parameters) {                                                                                \
    RedirectedPath redirected_path(path);                                                                              \
    return NEXT_DEFINITION(#name, Result parameters)(__VA_ARGS__);                                                     \
  }

#define REDIRECT_OPEN(name, parameters, ...)                                                                           \
  INTERPOSE(int, name, parameters) {                                                                                   \
    if (std::optional<int> fd = open_device(path)) return *fd;                                                         \
    RedirectedPath redirected_path(path);                                                                              \
    return NEXT_DEFINITION(#name, int parameters)(__VA_ARGS__);                                                        \
  }

// Most functions have a twin for large files, with the same parameters.
#define WITH_64(MACRO, name, ...) MACRO(name, __VA_ARGS__) MACRO(name##64, __VA_ARGS__)
#define REDIRECT_INT(...) REDIRECT(int, __VA_ARGS__)
#define REDIRECT_POINTER(...) REDIRECT(void *, __VA_ARGS__)

WITH_64(REDIRECT_OPEN, open, (const char *path, int flags, int mode), redirected_path, flags, mode)
WITH_64(REDIRECT_OPEN, openat, (int base, const char *path, int flags, int mode), base, redirected_path, flags, mode)
// _FORTIFY_SOURCE calls these when flags is not a constant.
REDIRECT_OPEN(__open_2, (const char *path, int flags), redirected_path, flags)
REDIRECT_OPEN(__open64_2, (const char *path, int flags), redirected_path, flags)
REDIRECT_OPEN(__openat_2, (int base, const char *path, int flags), base, redirected_path, flags)
REDIRECT_OPEN(__openat64_2, (int base, const char *path, int flags), base, redirected_path, flags)

WITH_64(REDIRECT_POINTER, fopen, (const char *path, const char *mode), redirected_path, mode)
REDIRECT_POINTER(opendir, (const char *path), redirected_path)
WITH_64(REDIRECT_INT, stat, (const char *path, void *status), redirected_path, status)
WITH_64(REDIRECT_INT, lstat, (const char *path, void *status), redirected_path, status)
WITH_64(REDIRECT_INT, fstatat, (int base, const char *path, void *status, int flags), base, redirected_path, status,
        flags)
REDIRECT_INT(statx, (int base, const char *path, int flags, u32 mask, void *status), base, redirected_path, flags, mask,
             status)
REDIRECT_INT(access, (const char *path, int mode), redirected_path, mode)
REDIRECT_INT(faccessat, (int base, const char *path, int mode, int flags), base, redirected_path, mode, flags)

INTERPOSE(int, ioctl, (int fd, unsigned long request, void *arguments)) {
  Driver *driver = find_driver();
  if (_IOC_TYPE(request) != AMDKFD_IOCTL_BASE || !driver || !driver->memory.is_backing_fd(fd))
    return NEXT_DEFINITION("ioctl", int(int, unsigned long, ...))(fd, request, arguments);
  int error = handle_kfd_ioctl(*driver, _IOC_NR(request), arguments);
  if (error) errno = error;
  return error ? -1 : 0;
}

// See CommandProcessor.
INTERPOSE(int, sched_yield, ()) {
  Driver *driver = find_driver();
  return driver && driver->processor.handle_yield() ? 0 : NEXT_DEFINITION("sched_yield", int())();
}

// Without its fragment allocator, ROCr fails an assertion here before it reaches the ioctl that would stop.
INTERPOSE(int, hsa_amd_ipc_memory_create, (void *, size_t, void *)) {
  report_stop(StopKind::UNSUPPORTED, "sharing GPU memory between processes");
}
