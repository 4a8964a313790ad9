format: 1
summary: Configure a CMake project for ninja, in release mode, with the stack's ROCm prefix
inputs:
  source: {default: .}
  # In a value, @SRC@, @OBJ@ and @JOBS@ expand to those variables.
  defines: {type: map, default: {}}
  flags: {type: list, default: []}
  # A helper that CMake reads after the top project() call.
  tuning: {default: ""}
  # For a ROCm library: the targets to build for. It also selects the file layout of the stack's packages.
  gpu-targets: {default: ""}
  prefix: {default: "${{ toolchain.prefix }}"}
  libdir: {default: "${{ toolchain.libdir }}"}
run: |
  for name in SRC OBJ JOBS; do
    defines=("${defines[@]//@$name@/"${!name}"}")
  done
  [ -z "$gpu_targets" ] || defines+=({AMDGPU,GPU}_TARGETS="${gpu_targets// /;}" CMAKE_INSTALL_LIBDIR="$libdir"
    BUILD_FILE_REORG_BACKWARD_COMPATIBILITY=OFF ROCM_SYMLINK_LIBS=OFF)
  [ -z "$tuning" ] || defines+=("CMAKE_PROJECT_INCLUDE=$HELPERS/$tuning")
  # The loader searches /usr by default.
  prefix_flags=(-DCMAKE_SKIP_INSTALL_RPATH=ON)
  [ "$prefix" = /usr ] || prefix_flags=("-DCMAKE_INSTALL_RPATH=\$ORIGIN;$prefix/lib" "-DCMAKE_PREFIX_PATH=$prefix" "-DROCM_PATH=$prefix")
  cmake -S "$SRC/$source" -B "$OBJ" -G Ninja -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
    "${prefix_flags[@]}" "${flags[@]}" "${defines[@]/#/-D}"
