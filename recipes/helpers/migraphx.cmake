# Lets MIGraphX 2.12 build without rocMLIR. Passed as CMAKE_PROJECT_INCLUDE.
include_guard(GLOBAL)

function(buildkit_complete_migraphx)
  # mlir.cpp includes this header even with MLIR off, and then uses nothing of it.
  set(directory "${CMAKE_BINARY_DIR}/without-mlir")
  file(CONFIGURE OUTPUT "${directory}/mlir-c/Dialect/RockEnums.h" CONTENT "#pragma once\n")
  target_include_directories(migraphx_gpu PRIVATE "${directory}")
  target_sources(migraphx_gpu PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/migraphx_without_mlir.cpp")

  # Upstream leaves the module out and carries on.
  if(NOT PYTHON_VERSIONS)
    message(FATAL_ERROR "MIGraphX found no python3.N-config of a version that it supports")
  endif()
endfunction()

cmake_language(DEFER CALL buildkit_complete_migraphx)
