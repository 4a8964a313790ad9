# Makes rocBLAS 5's build faster without changing what it builds. Passed as CMAKE_PROJECT_INCLUDE.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/precompile.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/unity_build.cmake")

# Tensile's own rule holds up every other file, runs once more at configure time, and does not
# notice changed logic. buildkit_add_tensile_library() takes its place.
set(ENV{TENSILE_SKIP_LIBRARY} 1)
add_custom_target(TENSILE_LIBRARY_TARGET)

function(buildkit_add_tensile_library)
  set(parts 8) # Fixed, so that the job count does not change the output.
  set(directory "${CMAKE_BINARY_DIR}/Tensile")
  set(logic "${CMAKE_SOURCE_DIR}/library/src/blas3/Tensile/Logic/${Tensile_LOGIC}")
  set(index "${directory}/library/TensileLibrary.dat")
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${logic}/*.yaml" "${Tensile_ROOT}/*.py")
  file(GLOB headers CONFIGURE_DEPENDS "${Tensile_ROOT}/Source/*.h")
  list(JOIN Tensile_ARCHITECTURE _ architectures)

  math(EXPR last "${parts} - 1")
  set(sources "")
  set(code_objects "")
  foreach(part RANGE ${last})
    set(source "${directory}/Kernels${part}.cpp")
    list(APPEND sources "${source}")
    foreach(arch IN LISTS Tensile_ARCHITECTURE)
      string(REPLACE : - name "Kernels${part}.so-000-${arch}.hsaco")
      # The flags of Tensile's buildSourceCodeObjectFile().
      add_custom_command(OUTPUT "${directory}/library/${name}"
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} "${CMAKE_CXX_COMPILER}" --cuda-device-only --no-gpu-bundle-output
          -D__HIP_HCC_COMPAT_MODE__=1 -I "${directory}" -Xoffload-linker --build-id --offload-arch=${arch}
          -MD -MF "${directory}/${name}.d" -x hip -c "${source}" -o "${directory}/library/${name}"
        DEPENDS "${source}" "${index}" COMMENT "Building Tensile kernels ${name}" VERBATIM)
      list(APPEND code_objects "${directory}/library/${name}")
    endforeach()
  endforeach()

  add_custom_command(OUTPUT "${index}" ${sources}
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${directory}/library"
    COMMAND "${Tensile_ROOT}/bin/TensileCreateLibrary" --merge-files --num-merged-files=${parts}
      --no-short-file-names --no-library-print-debug --no-enumerate --code-object-version=default
      --cxx-compiler=hipcc "--jobs=$$JOBS" --library-format=msgpack --architecture=${architectures}
      "${logic}" "${directory}" HIP --global-parameters DeferSourceKernels=True ShowProgressBar=False
    COMMAND "${CMAKE_COMMAND}" -E rm "${directory}/library/TensileManifest.txt"
    DEPENDS ${inputs} ${headers} COMMENT "Generating Tensile's library")
  add_custom_target(tensile_library ALL DEPENDS ${code_objects})
endfunction()

function(buildkit_optimize_rocblas_build)
  buildkit_add_tensile_library()

  set(headers handle.hpp logging.hpp utility.hpp check_numerics_vector.hpp check_numerics_matrix.hpp)
  set(generated AFTER rocblas_proto_templates rocblas_device_malloc)
  set(with_kernels "_kernels\\.cpp$|nrm2|iam(in|ax)|asum|trtri|tbmv_batched|check_numerics|rocblas_auxiliary")
  string(APPEND with_kernels "|blas3/rocblas_trsm|blas_ex/rocblas_trsv")
  # A routine's plain, batched and strided files use the same private names, so each form has its own file.
  foreach(level blas1 blas2 blas3 blas_ex)
    set(options RENAME NB FOR)
    set(form "/${level}/rocblas_[^/]*")
    buildkit_add_unity_source(rocblas ${level}_strided ${options} "${form}_strided_batched[^/]*\\.cpp$" EXCEPT "${with_kernels}")
    buildkit_add_unity_source(rocblas ${level}_batched ${options} "${form}_batched[^/]*\\.cpp$" EXCEPT "${with_kernels}|strided")
    buildkit_add_unity_source(rocblas ${level}_plain ${options} "${form}\\.cpp$" EXCEPT "${with_kernels}|batched")
  endforeach()
  buildkit_precompile(rocblas kernels FOR "${with_kernels}" PASSES host ${AMDGPU_TARGETS}
    HEADERS ${headers} ${generated})
  buildkit_precompile(rocblas api FOR "\\.cpp$" EXCEPT "tensile_host|buildinfo|rocblas_ostream|/handle\\.cpp" PASSES host
    HEADERS ${headers} ${generated})
  target_compile_options(TensileHost PRIVATE --cuda-host-only)
  # A kernel in a file without a device pass then fails here, and not on the user's card.
  target_link_options(rocblas PRIVATE -Wl,--no-undefined)

  buildkit_prioritize_sources(rocblas trsv_kernels geam_ex_kernels syr2k_her2k_kernels trmm_kernels /unity/)
endfunction()

cmake_language(DEFER CALL buildkit_optimize_rocblas_build)
