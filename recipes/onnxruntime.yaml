format: 1
summary: ONNX Runtime with the MIGraphX provider, as a wheel and as debs for C++
same-for-all-targets: true
needs:
  # It compiles against the C API of the stack's own MIGraphX, which ours shares.
  run: [rocblas, miopen, migraphx]
resources: {memory-per-job-gib: 2, disk-gib: 3}
helpers: [onnxruntime.cmake, precompile.cmake, onnxruntime_user.cpp]
options:
  cc: gcc
  cxx: g++
  cxxflags: ""
  tuning: ""
  # Whether its dependencies are the system's, or are built from archives in mirror/.
  system-libraries: "no"
variables:
  CC: ${{ options.cc }}
  CXX: ${{ options.cxx }}
  CXXFLAGS: ${{ options.cxxflags }}
configure:
  - uses: cmake
    with:
      source: cmake
      tuning: ${{ options.tuning }}
      flags: [--compile-no-warning-as-error]
      defines:
        CMAKE_INSTALL_LIBDIR: ${{ toolchain.libdir }}
        CMAKE_BUILD_RPATH_USE_ORIGIN: ON
        onnxruntime_USE_MIGRAPHX: ON
        onnxruntime_MIGRAPHX_HOME: ${{ toolchain.prefix }}
        onnxruntime_BUILD_SHARED_LIB: ON
        onnxruntime_ENABLE_PYTHON: ON
        onnxruntime_BUILD_UNIT_TESTS: OFF
        onnxruntime_USE_FULL_PROTOBUF: ${{ options['system-libraries'] }}
        onnxruntime_DISABLE_ABSEIL: ${{ options['system-libraries'] }}
        FETCHCONTENT_TRY_FIND_PACKAGE_MODE: ${{ 'OPT_IN' if options['system-libraries'] == 'yes' else 'NEVER' }}
        # Its server has packed the pinned archive anew, so the hash no longer matches.
        FETCHCONTENT_SOURCE_DIR_EIGEN: ${{ none if options['system-libraries'] == 'yes' else '@SRC@/eigen' }}
build:
  - uses: ninja
package:
  - uses: cmake-install
  - variables:
      ROOT: ${{ toolchain.prefix }}
      LIBDIR: ${{ toolchain.libdir }}
    run: |
      staged=$OBJ/root$ROOT
      g++ "$HELPERS/onnxruntime_user.cpp" -I"$staged/include/onnxruntime" -L"$staged/$LIBDIR" -lonnxruntime -o "$OBJ/user"
      LD_LIBRARY_PATH=$staged/$LIBDIR "$OBJ/user"
  - uses: deb
    with:
      package: ${{ options.package }}
      dev-package: libonnxruntime-dev
      version: ${{ version }}+migraphx
      description: ONNX Runtime with the MIGraphX provider
  - run: |
      cd "$OBJ"
      rm -rf build ./*.egg-info
      python3 "$SRC/setup.py" bdist_wheel --use_migraphx --dist-dir "$OUT"
checks:
  device-code: false
  smoke: onnxruntime
  load:
    # ONNX Runtime itself only warns of a provider that does not load, and goes on with the CPU.
    - variables:
        FOLDER: ${{ toolchain.prefix }}/${{ toolchain.libdir }}
      run: |
        for folder in "$PREFIX$FOLDER" "$PYTHONPATH/onnxruntime/capi"; do
          # ONNX Runtime loads that one first, for all of its providers.
          report=$(LD_PRELOAD=$folder/libonnxruntime_providers_shared.so ldd -r "$folder/libonnxruntime_providers_migraphx.so")
          ! grep -E 'not found|undefined symbol' <<< "$report" || exit 1
        done
        python3 -c 'import onnxruntime; assert "MIGraphXExecutionProvider" in onnxruntime.get_available_providers()'
