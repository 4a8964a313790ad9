format: 1
summary: rocBLAS 5 from source, with Tensile's GEMM kernels for the target alone

resources: {memory-per-job-gib: 1.5, disk-gib: 2}
helpers: [rocblas.cmake, precompile.cmake, unity_build.cmake, tensile_targets.py]

variables:
  CXX: hipcc
  TENSILE_ROCM_ASSEMBLER_PATH: ${{ toolchain.clang }}/clang++
  TENSILE_ROCM_OFFLOAD_BUNDLER_PATH: ${{ toolchain.clang }}/clang-offload-bundler

prune:
  # Loose files in old trees, a folder in newer ones.
  - path: library/src/blas3/Tensile/Logic/asm_full/${{ target.tensile_name }}*
    when: target.faulty_assembly_gemm
    reason: Its assembly kernels give wrong results, and rocBLAS reports success. The source kernels are right.

prepare:
  - uses: tensile-targets
configure:
  - uses: probe
  - uses: cmake
    with:
      tuning: rocblas.cmake
      gpu-targets: ${{ archs }}
      defines:
        ROCBLAS_TENSILE_LIBRARY_DIR: /usr/${{ toolchain.libdir }}/${{ options['tensile-folder'] }}
        Tensile_LOGIC: asm_full
        Tensile_LIBRARY_FORMAT: msgpack
        # With either on, a target without tuned logic gets no index.
        Tensile_LAZY_LIBRARY_LOADING: OFF
        Tensile_SEPARATE_ARCHITECTURES: OFF
        RUN_HEADER_TESTING: OFF

build:
  - uses: ninja

package:
  - uses: cmake-install
  - uses: deb
    with:
      package: ${{ options.package }}
      version: ${{ version }}+${{ label }}
      description: rocBLAS for ${{ archs }}
      files: [usr/include, usr/lib/*/cmake, usr/lib/*/librocblas.so*, usr/lib/*/rocblas, usr/share/doc]
      dev-package: librocblas-dev
      dev-depends: [libamdhip64-dev]
checks:
  smoke: rocblas
