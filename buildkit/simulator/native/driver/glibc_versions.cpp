// The library is built against a stack's glibc, but must load into host programs with glibc 2.35. Newer headers, and
// the static libstdc++, call the C23 variants of these functions, which differ only in accepting a 0b prefix.
#include <cstdarg>

#define HIDDEN extern "C" __attribute__((visibility("hidden")))

#define FORWARD_TO_C17(Result, name)                                                                                   \
  extern "C" Result c17_##name(const char *, char **, int) asm(#name);                                                 \
  HIDDEN Result __isoc23_##name(const char *text, char **end, int base) { return c17_##name(text, end, base); }

FORWARD_TO_C17(long, strtol)
FORWARD_TO_C17(unsigned long, strtoul)
FORWARD_TO_C17(long long, strtoll)
FORWARD_TO_C17(unsigned long long, strtoull)

extern "C" int __isoc99_vsscanf(const char *, const char *, va_list);
HIDDEN int __isoc23_sscanf(const char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int field_count = __isoc99_vsscanf(text, format, arguments);
  va_end(arguments);
  return field_count;
}
