format: 1
summary: rocSOLVER, for factorisations and eigenproblems
needs:
  run: [rocblas]
resources: {memory-per-job-gib: 3, disk-gib: 3}
variables:
  CXX: hipcc
configure:
  - uses: probe
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      defines:
        BUILD_TESTING: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: ${{ options.package }}
      dev-package: ${{ options['dev-package'] }}
      version: ${{ version }}+${{ label }}
      description: rocSOLVER for ${{ archs }}
checks:
  load:
    - {uses: load-library, with: {name: librocsolver.so}}
