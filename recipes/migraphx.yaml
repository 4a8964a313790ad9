format: 1
summary: MIGraphX 2.12 with its Python module, on rocBLAS and MIOpen alone
needs:
  # It compiles against the stack's own headers, which ours shares.
  run: [rocblas]
resources: {memory-per-job-gib: 4, disk-gib: 6}
helpers: [migraphx.cmake, migraphx_without_mlir.cpp]
variables:
  CC: ${{ toolchain.clang }}/clang
  CXX: ${{ toolchain.clang }}/clang++
configure:
  - uses: probe
  # What rbuild would fetch. A shared protobuf aborts a program when two libraries register the same .proto name.
  - run: |
      dependency() {
        # Outside the prefix, where CMake would take it for the installed package.
        local build=$OBJ/dependency-builds/${1%%/*}
        cmake -S "dependencies/$1" -B "$build" -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release \
          -DCMAKE_INSTALL_PREFIX="$OBJ/dependencies" -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
        ninja -C "$build" -j "$JOBS" install
      }
      dependency protobuf/cmake -DCMAKE_POSITION_INDEPENDENT_CODE=ON -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_WITH_ZLIB=OFF
      dependency msgpack -DMSGPACK_BUILD_TESTS=OFF -DMSGPACK_BUILD_EXAMPLES=OFF
      dependency pybind11 -DPYBIND11_TEST=OFF -DPYBIND11_NOPYTHON=ON
  - uses: cmake
    with:
      gpu-targets: ${{ archs }}
      tuning: migraphx.cmake
      defines:
        CMAKE_PREFIX_PATH: "@OBJ@/dependencies;${{ toolchain.prefix }}"
        BUILD_TESTING: OFF
        # By default, a failed test of the compiler gives a build for the CPU alone.
        MIGRAPHX_ENABLE_GPU: ON
        # These three serve few of the cards that need this build, and rocMLIR means building LLVM.
        MIGRAPHX_USE_HIPBLASLT: OFF
        MIGRAPHX_USE_COMPOSABLEKERNEL: OFF
        MIGRAPHX_ENABLE_MLIR: OFF
        # By default, it links TBB wherever that happens to be installed.
        MIGRAPHX_HAS_EXECUTORS: OFF
build:
  - uses: ninja
package:
  - uses: cmake-install
  # The module lies among the libraries. AMD's package writes such a file while it installs.
  - variables: {FOLDER: "${{ toolchain.prefix }}/${{ toolchain.libdir }}"}
    run: |
      mkdir -p "$OBJ/root/usr/lib/python3/dist-packages"
      echo "$FOLDER" > "$OBJ/root/usr/lib/python3/dist-packages/migraphx.pth"
  # MIGraphX opens its targets by their versioned names, so the plain links can go to the second deb.
  - uses: deb
    with:
      package: migraphx
      dev-package: migraphx-dev
      version: ${{ version }}+${{ label }}
      description: MIGraphX for ${{ archs }}
      depends: [hip-runtime-amd, hip-dev, miopen-hip, rocblas]
      dev-depends: [half, miopen-hip-dev, rocblas-dev]
checks:
  smoke: migraphx
  load:
    - uses: load-library
      with:
        name: libmigraphx_gpu.so
        folder: ${{ toolchain.prefix }}/${{ toolchain.libdir }}/migraphx/lib
    # The import alone proves nothing: without the module, Python takes the folder lib/migraphx for a package.
    - variables: {FOLDER: "${{ toolchain.prefix }}/${{ toolchain.libdir }}"}
      run: |
        [ -z "$PREFIX" ] || export PYTHONPATH=$PREFIX$FOLDER
        python3 -c 'import migraphx; migraphx.get_target("gpu")'
