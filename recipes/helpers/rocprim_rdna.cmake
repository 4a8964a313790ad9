# rocPRIM 2 lists the RDNA targets by name, and gives any other instructions that RDNA lacks.
# Passed as CMAKE_PROJECT_INCLUDE.
include_guard(GLOBAL)

set(header "${CMAKE_BINARY_DIR}/rocprim_rdna.h")
file(CONFIGURE OUTPUT "${header}" CONTENT [[
#if defined(__GFX10__) || defined(__GFX11__)
#include <rocprim/config.hpp>
#undef ROCPRIM_NAVI
#define ROCPRIM_NAVI 1
#endif
]])
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-include${header}>")
