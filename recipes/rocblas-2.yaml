format: 1
summary: rocBLAS 2 from upstream's trees, laid out as before ROCm 5.2

resources: {memory-per-job-gib: 4, disk-gib: 8}

variables:
  CXX: hipcc

prune:
  - path: library/src/blas3/Tensile/Logic/asm_full/${{ target.tensile_name }}*
    when: target.faulty_assembly_gemm
    reason: Its assembly kernels give wrong results, and rocBLAS reports success. The source kernels are right.

prepare:
  # Configuring has pip install Tensile, and no option stops it. Tensile runs from its checkout as well.
  - run: printf 'function(virtualenv_install)\nendfunction()\n' > cmake/virtualenv.cmake

configure:
  - uses: probe
  - uses: cmake
    with:
      defines:
        AMDGPU_TARGETS: ${{ archs | join(';') }}
        Tensile_ROOT: "@SRC@/tensile/Tensile"
        Tensile_LOGIC: asm_full
        Tensile_LIBRARY_FORMAT: msgpack
        # The default is V2, and AMD builds with this.
        Tensile_CODE_OBJECT_VERSION: V3
        # Below the prefix. The library looks for its kernels beside itself.
        ROCBLAS_TENSILE_LIBRARY_DIR: rocblas/lib
        RUN_HEADER_TESTING: OFF

build:
  - uses: ninja

package:
  - uses: cmake-install
  - variables:
      TOP: ${{ toolchain.prefix }}
    run: |
      # The files are in rocblas/, with links in lib/. Programs load them by both paths.
      for file in {rocblas/,}lib/{librocblas.so.0,library/TensileLibrary.dat}; do
        [ -e "$OBJ/root$TOP/$file" ] || { echo "error: rocBLAS did not install $TOP/$file" >&2; exit 1; }
      done
  - uses: deb
    with:
      package: rocblas
      dev-package: rocblas-dev
      version: ${{ version }}+${{ label }}
      description: rocBLAS for ${{ archs }}
      # AMD's packages do not say which libraries they hold, so this one is not found.
      depends: [hip-runtime-amd]

checks:
  smoke: rocblas
