format: 1
summary: PyTorch for ROCm from upstream's tree, with the libraries that it bundles, as a wheel

needs:
  run: [rocblas, rocrand, rocfft, rocsparse, {component: rocsolver, when: "version >= '2'"}]

resources: {memory-per-job-gib: 3, disk-gib: 40}

variables:
  PYTORCH_ROCM_ARCH: ${{ archs | join(';') }}
  # Gloo has kernels, and a default list of targets of its own.
  GLOO_ROCM_ARCH: ${{ archs | join(';') }}
  PYTORCH_BUILD_VERSION: ${{ version }}+rocm${{ rocm }}.${{ label }}
  PYTORCH_BUILD_NUMBER: 1
  # Where Kineto looks for roctracer.
  ROCM_SOURCE_DIR: ${{ toolchain.prefix }}
  CC: gcc
  CXX: g++
  BLAS: OpenBLAS
  BUILD_TEST: 0
  USE_ROCM: 1
  USE_CUDA: 0
  USE_DISTRIBUTED: 1
  USE_GLOO: 1
  # AMD's RCCL has code for few cards.
  USE_NCCL: 0
  USE_RCCL: 0
  # These download: AOTriton for attention, a Python module for NNPACK.
  USE_FLASH_ATTENTION: 0
  USE_MEM_EFF_ATTENTION: 0
  USE_NNPACK: 0
  # The image has neither. A copy on the host must not get into the wheel.
  USE_MAGMA: 0
  USE_MPI: 0

prepare:
  - when: version < '2'
    run: |
      # It links RCCL even with USE_NCCL off.
      sed -i 's/[$]{PYTORCH_RCCL_LIBRARIES}//' cmake/Dependencies.cmake
  - when: version >= '2'
    run: |
      # setup.py clones NCCL unless its folder exists, even with USE_NCCL off.
      mkdir -p third_party/nccl
      touch third_party/nccl/unused

      # Composable Kernel defines this word for listed targets only. It depends on the family alone.
      header=third_party/composable_kernel/include/ck/ck.hpp
      grep -q CK_BUFFER_RESOURCE_3RD_DWORD "$header" || { echo "error: $header is not as expected" >&2; exit 1; }
      cat >> "$header" << 'END'

      #if defined(CK_BUFFER_RESOURCE_3RD_DWORD)
      #elif defined(__GFX8__) || defined(__GFX9__)
      #define CK_BUFFER_RESOURCE_3RD_DWORD 0x00020000
      #elif defined(__GFX10__)
      #define CK_BUFFER_RESOURCE_3RD_DWORD 0x31014000
      #elif defined(__GFX11__) || defined(__GFX12__)
      #define CK_BUFFER_RESOURCE_3RD_DWORD 0x31004000
      #endif
      END
  - run: python3 tools/amd_build/build_amd.py

configure:
  # A wrong wave size halves softmax and reductions, and cannot be seen in the binary.
  - uses: probe
    with:
      wave-size: C10_WARP_SIZE
      flags: [-I., -DUSE_ROCM, -DC10_USING_CUSTOM_GENERATED_MACROS, -include, c10/macros/Macros.h]
  # ccache serves the host files. FindHIP's rules for the HIP files take no launcher.
  - run: |
      ln -sfn "$OBJ" build
      python3 setup.py build --cmake --cmake-only
      grep -q 'libtorch_hip.so' "$OBJ/build.ninja" || { echo "error: PyTorch configured itself without ROCm" >&2; exit 1; }

build:
  - uses: ninja

package:
  - run: |
      rm -rf torch/include torch/share torch/bin torch/lib/*.{so,a} ./*.egg-info "$OBJ"/{lib,bdist,temp}.*
      MAX_JOBS=$JOBS python3 setup.py bdist_wheel --dist-dir "$OUT"

checks:
  smoke: pytorch
