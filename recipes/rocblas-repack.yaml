format: 1
summary: The distribution's rocBLAS, with faulty tuned logic taken out of its Tensile index. Compiles nothing

resources: {memory-per-job-gib: 0.5, disk-gib: 4}
helpers: [rocblas_repack.py]

prepare:
  - variables:
      KEPT: ${{ targets | map(attribute='name') }}
      FAULTY: ${{ targets | selectattr('faulty_assembly_gemm') | map(attribute='name') }}
    run: |
      # shellcheck disable=SC2086 # They are lists of targets.
      python3 "$HELPERS/rocblas_repack.py" runtime/usr/lib/*/rocblas/*/library --targets $KEPT --prune $FAULTY

package:
  - uses: deb
    with:
      root: SRC/runtime
      package: ${{ options.package }}
      version: ${{ version }}+${{ label }}
      description: rocBLAS with GEMM kernels for ${{ archs }}
  - uses: deb
    with:
      root: SRC/dev
      package: librocblas-dev
      version: ${{ version }}+${{ label }}
      description: rocBLAS with GEMM kernels for ${{ archs }}, headers and CMake files
      depends:
        - ${{ options.package }} (= 99:${{ version }}+${{ label }})
        - libamdhip64-dev

checks:
  smoke: rocblas
