// The one-line report that ends a simulated process.
#include "gpu_pointers.h"
#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <unistd.h>

std::string format_text(const char *format, ...) {
  va_list arguments, arguments_copy;
  va_start(arguments, format);
  va_copy(arguments_copy, arguments);
  std::string text(vsnprintf(nullptr, 0, format, arguments), '\0');
  vsnprintf(text.data(), text.size() + 1, format, arguments_copy);
  va_end(arguments_copy);
  va_end(arguments);
  return text;
}

void report_stop(StopKind kind, std::string_view cause) {
  static std::atomic_flag is_stopping;
  if (is_stopping.test_and_set())
    for (;;) pause();
  // _exit discards buffered output. Exit handlers cannot run, because HIP's wait for the stopped kernel.
  if (!ftrylockfile(stdout)) fflush(stdout);
  std::string line = kind == StopKind::ERROR ? "buildkit simulator: error: " : "buildkit simulator: unsupported: ";
  line.append(cause).append("\n");
  while (write(STDERR_FILENO, line.data(), line.size()) < 0 && errno == EINTR) {
  }
  _exit(int(kind));
}

void report_stop(StopKind kind, std::string_view cause, const StopLocation &location) {
  std::string text = std::string(cause) + ", in kernel " + find_kernel_name(location.kernel_object);
  auto *descriptor = find_gpu_object<KernelDescriptor>(location.kernel_object);
  if (descriptor && location.instruction_address) {
    // A called function may precede the kernel's entry point.
    i64 offset = location.instruction_address - (location.kernel_object + descriptor->entry_offset);
    text += offset < 0 ? format_text(" at -%#lx", -offset) : format_text(" at +0x%lx", offset);
    if (!location.instruction_text.empty()) text.append(": ").append(location.instruction_text);
  }
  report_stop(kind, text);
}
