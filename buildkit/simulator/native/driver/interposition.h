// Definitions that take precedence over those of the program's libraries.
#pragma once
#include <atomic>
#include <dlfcn.h>

#define EXPORT extern "C" __attribute__((visibility("default")))

// The definition that an interposed function hides. It takes no lock and needs no constructor, because allocators and
// the constructors of other libraries call these functions.
#define NEXT_DEFINITION(name, Type)                                                                                    \
  [] {                                                                                                                 \
    static constinit std::atomic<void *> address;                                                                      \
    if (!address) address = dlsym(RTLD_NEXT, name);                                                                    \
    return reinterpret_cast<std::add_pointer_t<Type>>(address.load());                                                 \
  }()
