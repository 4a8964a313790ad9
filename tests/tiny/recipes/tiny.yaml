format: 1
summary: One kernel in a library, as a deb, and a wheel beside it
version: 1.10

sources:
  tiny:
    git: ../project
    tag: v1.0
    commit: COMMIT

resources: {memory-per-job-gib: 0.5, disk-gib: 0.1}

variables:
  CXX: hipcc

prune:
  - path: extra/*.txt
    reason: It is not needed.

configure:
  - uses: cmake
    with:
      defines:
        AMDGPU_TARGETS: ${{ archs | join(';') }}
        CMAKE_INSTALL_LIBDIR: ${{ toolchain.libdir }}
        BUILD_TESTING: OFF

build:
  - uses: ninja

package:
  - uses: cmake-install
  - uses: deb
    with:
      package: libtiny1
      version: ${{ version }}+${{ label }}
      description: A tiny library for ${{ archs }}
  - variables:
      VERSION: ${{ version }}+${{ label }}
    run: python3 make_wheel.py "$OUT" tinywheel "$VERSION"

checks:
  load:
    - run: python3 -c 'import ctypes, tinywheel; assert ctypes.CDLL("libtiny.so.1").answer() == 42, "wrong answer"'
