format: 1
summary: The distribution's MIOpen, repaired so that it can compile its kernels at run time. Compiles nothing

needs:
  run: [rocblas]

resources: {memory-per-job-gib: 0.5, disk-gib: 1}
helpers: [miopen_repack.py]

prepare:
  - run: python3 "$HELPERS/miopen_repack.py" usr/lib/*/libMIOpen.so.1.0

package:
  - uses: deb
    with:
      root: SRC
      files: [usr]
      package: ${{ options.package }}
      version: ${{ version }}+${{ label }}
      description: MIOpen that compiles its kernels with the system's clang
      depends: ["${{ options.compiler }}"]

checks:
  # Its kernels are source text until their first use.
  device-code: false
  smoke: miopen
