format: 1
summary: Debian 13 with ${{ stack.greeting }}
runs-on: Debian 13
rocm: 5.7
order: 50
suites: [trixie]
options:
  language:
    default: english
    choices: {english: {greeting: hello}, french: {greeting: bonjour}}
os-release: {ID: golden}
pins:
  libamdhip64-*: 5.7.*

layers:
  base: ["?essential", apt]
  runtime: [libamdhip64-5, ca-certificates, python3-numpy, python3-pip, python3-venv]
  toolchain: [hipcc=5.7.*, llvm-17, rocm-cmake, cmake, ninja-build, ccache, g++, libmimalloc3, dpkg-dev, patch, xz-utils, zstd]

toolchain:
  prefix: /usr
  clang: /usr/lib/llvm-17/bin
  device-libraries: /usr/lib/llvm-17/lib/clang/17/amdgcn/bitcode
  libdir: lib/x86_64-linux-gnu

variables:
  ALLOCATOR: libmimalloc.so.3
  STACK_VARIABLE: ${{ stack.language }}

components:
  complete:
    recipe: complete-recipe
    version: 1.10
    sources:
      repository: {git: ../../repository, tag: v1, submodules: false}
      pinned: {git: ../../repository, tag: v1, commit: c5011fad0d8ef23e8df87b2b7dc7365a0c2972d0, into: pinned}
      archive: {archive: ../../archive.tar, sha256: 030a53a2f6b22422ac23de309cafd582a1c44406333e78766f4642cd3672d091, into: archive}
      copy: {archive: ../../archive.tar, unpack: false, into: copy.tar}
      source-package: {debian-source: sl=5.*, skip-patches: [], into: source-package}
      binary-package: {debian-package: hello=2.*, into: binary-package}
    patches: golden
    options: {greeting: "${{ stack.greeting }}"}
    targets: [gfx803]
    packages: {build: [sl/trixie], run: ["pip:six=1.16.*"]}
    packaged: [gfx906]
    built: [gfx803]
    limits: [It only tests the file formats.]
  rocblas: {targets: [], packaged: [gfx900]}
