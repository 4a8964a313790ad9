format: 1
summary: rocBLAS 6 from upstream's trees, with Tensile's GEMM kernels for the target alone
resources: {memory-per-job-gib: 4, disk-gib: 12}
helpers: [tensile_targets.py]
variables:
  CC: amdclang
  CXX: amdclang++
prune:
  - path: library/src/blas3/Tensile/Logic/asm_full/${{ target.tensile_name }}*
    when: target.faulty_assembly_gemm
    reason: Its assembly kernels give wrong results, and rocBLAS reports success. The source kernels are right.
prepare:
  - uses: tensile-targets
configure:
  - uses: probe
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      defines:
        # By default, configuring has pip fetch Tensile.
        BUILD_WITH_PIP: OFF
        Tensile_ROOT: "@SRC@/tensile/Tensile"
        Tensile_CPU_THREADS: "@JOBS@"
        Tensile_LOGIC: asm_full
        Tensile_LIBRARY_FORMAT: msgpack
        ROCBLAS_TENSILE_LIBRARY_DIR: ${{ toolchain.prefix }}/lib/rocblas
        # It has no kernels for the cards that need this build.
        BUILD_WITH_HIPBLASLT: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: rocblas
      dev-package: rocblas-dev
      version: ${{ version }}+${{ label }}
      description: rocBLAS for ${{ archs }}
checks:
  smoke: rocblas
