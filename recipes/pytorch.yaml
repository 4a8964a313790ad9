format: 1
summary: PyTorch for ROCm, as a wheel

needs:
  build:
    # The wheel takes its pruned Tensile folder from there.
    - {component: rocblas, when: target.faulty_assembly_gemm}
  run: [rocblas, miopen]

resources: {memory-per-job-gib: 1.5, disk-gib: 8}
helpers: [pytorch.cmake, hip_library.cmake, precompile.cmake, unity_build.cmake]

variables:
  PYTORCH_ROCM_ARCH: ${{ archs | join(';') }}
  PYTORCH_BUILD_VERSION: ${{ version }}+rocm${{ rocm }}.${{ label }}
  PYTORCH_BUILD_NUMBER: 1
  CC: clang
  CXX: clang++
  # Names symbols as GCC does, so that extensions built with GCC link.
  CXXFLAGS: -fclang-abi-compat=17
  LDFLAGS: -fuse-ld=lld
  BLAS: OpenBLAS
  BUILD_TEST: 0
  USE_SYSTEM_LIBS: 1
  USE_ROCM: 1
  USE_CUDA: 0
  USE_XPU: 0
  USE_DISTRIBUTED: 1
  USE_GLOO: 1
  USE_MPI: 1
  USE_TENSORPIPE: 1
  USE_KINETO: 1
  USE_MKLDNN: 1
  USE_XNNPACK: 1
  USE_PYTORCH_QNNPACK: 1
  # docs/pytorch.md says why the stack cannot have these.
  USE_FLASH_ATTENTION: 0
  USE_MEM_EFF_ATTENTION: 0
  USE_NCCL: 0
  USE_MAGMA: 0
  USE_FBGEMM: 0
  USE_NNPACK: 0
  USE_ITT: 0

prune:
  - path: aten/src/ATen/native/hip/ck_*.hip
    reason: They need Composable Kernel, which Debian's source leaves out.
  - path: aten/src/ATen/native/hip/bgemm_kernels
    reason: So do these.

prepare:
  - run: |
      (cd torch/csrc/jit/serialization && flatc --cpp --gen-mutable --scoped-enums mobile_bytecode.fbs)
      python3 tools/amd_build/build_amd.py

configure:
  # A wrong wave size halves softmax and reductions, and cannot be seen in the binary.
  - uses: probe
    with:
      wave-size: C10_WARP_SIZE
      flags: [-I., -DUSE_ROCM, -DC10_USING_CUSTOM_GENERATED_MACROS, -include, c10/macros/Macros.h]
  - run: |
      ln -sfn "$OBJ" build
      CMAKE_PROJECT_INCLUDE="$HELPERS/pytorch.cmake" python3 setup.py build --cmake --cmake-only
      grep -q 'libtorch_hip.so' "$OBJ/build.ninja" || { echo "error: PyTorch configured itself without ROCm" >&2; exit 1; }

build:
  - uses: ninja

package:
  - run: rm -rf torch/include torch/share torch/bin torch/lib/rocblas torch/lib/*.{so,a} ./*.egg-info "$OBJ"/{lib,bdist,temp}.*
  - when: target.faulty_assembly_gemm
    variables:
      LIBDIR: ${{ toolchain.libdir }}
    run: |
      mkdir torch/lib/rocblas
      cp -r "$PREFIX/usr/$LIBDIR"/rocblas/*/library torch/lib/rocblas/
  - run: MAX_JOBS=$JOBS python3 setup.py bdist_wheel --dist-dir "$OUT"

checks:
  smoke: pytorch
