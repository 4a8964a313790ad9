format: 1
summary: A stack on an image
runs-on: that image
rocm: 6.4
order: 200
image: localhost/golden:6.4
layers: {base: [rocm-libs], runtime: [python3-venv], toolchain: [ccache, "pip:cmake=3.31.*"]}
toolchain: {prefix: /opt/rocm, clang: /opt/rocm/llvm/bin, device-libraries: /opt/rocm/amdgcn/bitcode, libdir: lib}
