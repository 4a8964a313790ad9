format: 1
summary: rocFFT, for Fourier transforms
resources: {memory-per-job-gib: 1.5, disk-gib: 2}
variables:
  CXX: hipcc
configure:
  - uses: probe
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      defines:
        SQLITE_USE_SYSTEM_PACKAGE: ON
        # Without the cache, which takes hours to fill, each kernel is compiled on its first use.
        ROCFFT_KERNEL_CACHE_ENABLE: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: ${{ options.package }}
      dev-package: ${{ options['dev-package'] }}
      version: ${{ version }}+${{ label }}
      description: rocFFT for ${{ archs }}
checks:
  load:
    - {uses: load-library, with: {name: librocfft.so}}
