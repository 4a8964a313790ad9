format: 1
summary: rocRAND, for random numbers
resources: {memory-per-job-gib: 1.5, disk-gib: 1}
variables:
  CXX: hipcc
configure:
  - uses: probe
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      defines:
        # ROCm 5 keeps hipRAND in the same tree. It holds no GPU code, so the stack's own serves.
        BUILD_HIPRAND: ${{ 'OFF' if version.startswith('5.') else none }}
        BUILD_TEST: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: ${{ options.package }}
      dev-package: ${{ options['dev-package'] }}
      version: ${{ version }}+${{ label }}
      description: rocRAND for ${{ archs }}
checks:
  load:
    - {uses: load-library, with: {name: librocrand.so}}
