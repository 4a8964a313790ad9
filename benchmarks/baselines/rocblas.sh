#!/bin/bash
# rocBLAS's own CMake and ninja build. The recipe's variables, which name the toolchain, are set.
set -euo pipefail

cmake -S /build/src -B /build/obj -G Ninja \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib/x86_64-linux-gnu \
  -DCMAKE_SKIP_INSTALL_RPATH=ON \
  -DAMDGPU_TARGETS="${ARCHS// /;}" -DROCM_SYMLINK_LIBS=OFF -DRUN_HEADER_TESTING=OFF \
  -DBUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF \
  -DROCBLAS_TENSILE_LIBRARY_DIR=/usr/lib/x86_64-linux-gnu/rocblas/2.47.0 \
  -DTensile_LOGIC=asm_full -DTensile_LIBRARY_FORMAT=msgpack -DTensile_CPU_THREADS="$JOBS" \
  -DTensile_LAZY_LIBRARY_LOADING=OFF -DTensile_SEPARATE_ARCHITECTURES=OFF
ninja -C /build/obj -j "$JOBS"
DESTDIR=/build/out cmake --install /build/obj
