# Has the layout of the stacks on AMD's images. The image and the compiler are Debian's.
format: 1
summary: An image with ROCm ${{ stack.rocm }} below /opt
options:
  rocm:
    default: 6.4.4
    choices: {6.4.1: {}, 6.4.4: {}}
rocm: ${{ stack.rocm }}
runs-on: that image
image: REGISTRY/rocm/stub:${{ stack.rocm }}
layers:
  base: [rocm-libs]
  runtime: [ca-certificates, libamdhip64-5, python3-pip, python3-venv]
  toolchain: [ccache, dpkg-dev, g++, hipcc, ninja-build, patch, "pip:cmake=3.31.*"]
toolchain:
  prefix: /opt/rocm-${{ stack.rocm }}
  clang: /usr/lib/llvm-17/bin
  device-libraries: /usr/lib/llvm-17/lib/clang/17/amdgcn/bitcode
  libdir: lib
