format: 1
summary: Compile one kernel for each target, and assert its wave size, before the long build
inputs:
  wave-size: {default: warpSize}
  flags: {type: list, default: []}
run: |
  read -ra expected_sizes <<< "$WAVE_SIZES"
  index=0
  for arch in $ARCHS; do
    cat > "$OBJ/probe.hip" << END
  #include <hip/hip_runtime.h>
  __global__ void probe(float *x) {
    static_assert($wave_size == ${expected_sizes[index]}, "wrong wave size: $arch has ${expected_sizes[index]} lanes");
    x[threadIdx.x] = sinf(x[threadIdx.x]);
  }
  END
    hipcc -std=c++17 "${flags[@]}" --cuda-device-only --offload-arch="$arch" -c "$OBJ/probe.hip" -o "$OBJ/probe.out"
    index=$((index + 1))
  done
