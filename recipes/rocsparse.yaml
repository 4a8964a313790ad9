format: 1
summary: rocSPARSE, for sparse matrices
needs:
  run:
    - {component: rocblas, when: "not version.startswith('5.')"}
resources: {memory-per-job-gib: 2.5, disk-gib: 3}
helpers: [rocprim_rdna.cmake]
variables:
  CXX: hipcc
configure:
  - uses: probe
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      tuning: ${{ 'rocprim_rdna.cmake' if version.startswith('5.') else '' }}
      defines:
        BUILD_CLIENTS_SAMPLES: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: ${{ options.package }}
      dev-package: ${{ options['dev-package'] }}
      version: ${{ version }}+${{ label }}
      description: rocSPARSE for ${{ archs }}
checks:
  load:
    - {uses: load-library, with: {name: librocsparse.so}}
