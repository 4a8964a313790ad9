# Failures specific to building rocBLAS, hipBLASLt, PyTorch, MIGraphX and ONNX Runtime.
format: 1
failures:
  - id: no-venv
    match: 'ensurepip is not|Failing command: .*ensurepip|ensurepip.*returned non-zero exit status|No module named ''?(?:ensurepip|venv)\b'
    replaces: missing-module
    cause: Python cannot create a virtual environment, which rocBLAS needs for Tensile. Debian and Ubuntu package venv support separately.
    fix: Install python3-venv for the interpreter that CMake uses, delete the incomplete virtualenv, and configure again.

  - id: tensile-old-pip
    match: 'No module named ''Tensile(?:\.\w+)?'''
    replaces: missing-module
    cause: The Tensile package in the build's virtualenv is unusable, which an outdated pip causes.
    fix: Upgrade pip in that virtualenv (later versions of install.sh take --upgrade_tensile_venv_pip), and build again.

  - id: tensile-lacks-target
    match:
      - 'Unsupported (?:GPU )?(?:target|architecture):? ''?(?P<gfx>gfx\w+)'
      - 'Architecture (?P<gfx>gfx\w+)\S* not supported'
    also: 'Tensile'
    cause: The architecture tables of this Tensile do not list ${{ gfx }}.
    fix: >-
      Use a Tensile that has it, or patch it into Tensile's CMake list, AsmCaps.py and Common.py.
      ${{ 'Or build for %s, whose code is safe on it through HSA_OVERRIDE_GFX_VERSION.' % target.runs_code_of if target and target.runs_code_of }}

  - id: tensile-asm-caps
    match: 'Cached asm caps differ from derived asm caps'
    cause: The assembler's capabilities differ from the table in this Tensile. The two are from different ROCm releases.
    fix: Use the Tensile that rocBLAS pins with that release's compiler, or correct CACHED_ASM_CAPS in AsmCaps.py.

  - id: hipblaslt-no-logic
    match: 'masterLibraries\.values\(\)\)\[0\]'
    also: ['IndexError: list index out of range', '(?i)hipblaslt|tensilelite']
    replaces: tensile-no-logic
    cause: hipBLASLt has no Tensile logic files for ${{ gpu }}, so no library is generated.
    fix: >-
      Build hipBLASLt for a supported placeholder such as gfx90a, only to satisfy the link, and run with
      TORCH_BLAS_PREFER_HIPBLASLT=0 so that PyTorch uses hipBLAS.

  - id: tensile-no-logic
    match: 'IndexError: list index out of range'
    also: 'File ".*TensileCreateLibrary'
    cause: No tuned logic is left for ${{ gpu }}, and this Tensile cannot generate a per-target index without any.
    fix: Configure with -DTensile_SEPARATE_ARCHITECTURES=OFF -DTensile_LAZY_LIBRARY_LOADING=OFF, or use the Tensile of ROCm 6.2 or later.

  - id: tensile-version
    match: '[Cc]onfiguration file for package "Tensile" that|File version=\S+ is not compatible with|not compatible with Tensile version|does not match Tensile version'
    also: 'CMake Error|Tensile::FATAL'
    cause: This Tensile is not the version that rocBLAS requires.
    fix: Check out the commit that rocBLAS's tensile_tag.txt names.

  - id: tensile-no-msgpack
    match: 'fatal error: ''?msgpack\.hpp|configuration file provided by "msgpack(?:c?-cxx)?"|You must install MessagePack'
    also: 'CMake Error|fatal error|Tensile::FATAL'
    replaces: missing-header
    cause: MessagePack, in which Tensile writes its index, is not installed.
    fix: Install libmsgpack-dev (on newer systems also libmsgpack-cxx-dev), and `pip install msgpack`.

  - id: ck-lacks-target
    match: 'undeclared identifier ''CK_BUFFER_RESOURCE_3RD_DWORD''|error: "?Need to define \(only\) one GPU target'
    cause: The vendored Composable Kernel (CK) has no definitions for ${{ gpu }}.
    fix: >-
      Add ${{ gfx }} to its family in CK's include/ck/ck.hpp, or update the submodule. Recent PyTorch can exclude CK,
      with USE_ROCM_CK_GEMM=OFF and USE_ROCM_CK_SDPA=OFF.

  - id: pytorch-no-arch
    match: 'No GPU arch specified for ROCm build'
    cause: PyTorch was given no target, and detects no GPU.
    fix: Set PYTORCH_ROCM_ARCH=${{ gfx }}.

  - id: pytorch-not-hipified
    match:
      - 'c10/hip/impl/hip_cmake_macros\.h\.in does not exist'
      - 'add_subdirectory given source "\S*(?:hip|THH)" which is not an'
      - 'fatal error: ''?(?:ATen|c10)/hip/\S+(?: file not found| No such)'
    replaces: missing-header
    cause: PyTorch's sources were not converted to HIP. The build does not do that automatically.
    fix: Run `python3 tools/amd_build/build_amd.py` in the checkout, and build again.

  - id: pytorch-without-rocm
    match: '^-- +USE_ROCM +: (?:OFF|0)$'
    also: 'USE_ROCM=(?:1|ON|True)|PYTORCH_ROCM_ARCH=gfx'
    incidental: true
    cause: ROCm was requested but not found, and PyTorch continues with a CPU-only build.
    fix: Set ROCM_PATH, check that FindHIP.cmake is under its lib/cmake/hip, delete build/, and configure again.

  - id: pytorch-rocm-version-header
    match: 'rocm_version\.h''?(?: file not found|: No such)|undeclared identifier ''ROCM_BUILD_INFO''|''ROCM_BUILD_INFO'' was not declared'
    replaces: missing-header
    cause: PyTorch reads rocm-core/rocm_version.h, which this ROCm lacks. Distributions often omit it.
    fix: Install rocm-core, or supply a header that defines ROCM_VERSION_MAJOR, _MINOR, _PATCH and ROCM_BUILD_INFO.

  - id: pytorch-aotriton
    match: '^FAILED: .*aotriton'
    possible: true
    cause: AOTriton, PyTorch's flash attention for ROCm, could not be fetched or built. It supports few targets.
    fix: Build with USE_FLASH_ATTENTION=0 USE_MEM_EFF_ATTENTION=0.

  - id: pytorch-numpy-2
    match: '''_?PyArray_Descr''.* has no member named ''elsize''|no member named ''elsize'' in ''_?PyArray_Descr'
    cause: This PyTorch predates NumPy 2.
    fix: Run `pip install "numpy<2"`, and build again.

  - id: missing-submodules
    match:
      - 'Did you run ''git submodule update|Could not find any of CMakeLists\.txt, Makefile, setup\.py'
      - '^does not contain a CMakeLists\.txt file'
    cause: A vendored project's directory is empty. The submodules were not checked out.
    fix: Run `git submodule sync && git submodule update --init --recursive`.

  - id: migraphx-no-targets
    match: 'HIP package is broken and has no GPU_TARGETS'
    cause: No GPU architecture was given and HIP supplied no default. The HIP package is not broken.
    fix: Pass -DGPU_TARGETS=${{ gfx }} to cmake or rbuild.

  - id: migraphx-without-mlir
    match: 'mlir-c/Dialect/RockEnums\.h''?(?: file not found|: No such)|undefined symbol: \S*(?:is_module_fusible|dump_mlir_to_)'
    replaces: missing-header
    cause: This MIGraphX was configured without MLIR, but src/targets/gpu/mlir.cpp still needs parts of it.
    fix: >-
      Build with MIGRAPHX_ENABLE_MLIR=On. Or, in that file, guard the include of RockEnums.h and add stubs for
      is_module_fusible, dump_mlir_to_file and dump_mlir_to_mxr.

  - id: eigen-hash
    match: 'does not match expected value|Hash mismatch, removing'
    also: '(?i)eigen\S*\.(?:zip|tar)|step for eigen3? failed'
    replaces: download-hash
    cause: GitLab regenerated the Eigen archive, so it no longer matches the hash that ONNX Runtime pins.
    fix: >-
      Clone that commit of Eigen and pass FETCHCONTENT_SOURCE_DIR_EIGEN in --cmake_extra_defines; or correct the hash in
      cmake/deps.txt; or use a later ONNX Runtime.

  - id: ort-rocm-provider-removed
    match: 'option --(?:use_rocm|rocm_version\S*) not recognized|unrecognized arguments:.* --(?:use_rocm|rocm_home)'
    cause: ONNX Runtime 1.23 removed the ROCm execution provider.
    fix: Build with --use_migraphx, or check out a release before 1.23.

  - id: rocm-version-file
    match: '(?P<file>/\S+/\.info/version-dev)\b'
    also: 'file failed to open for reading|Cannot determine ROCm version'
    cause: The build reads ROCm's version from ${{ file }}, which this installation lacks.
    fix: Install rocm-dev, or copy the file named version, in the same directory, to that name.

  - id: ort-as-root
    match: 'Running as root is not allowed'
    cause: ONNX Runtime's build refuses to run as root, as it does in a container.
    fix: Pass --allow_running_as_root.

  - id: ort-no-migraphx-home
    match: 'migraphx_home(?:=''[^'']*'' valid=False| paths? must be specified)'
    cause: ONNX Runtime does not find MIGraphX where --migraphx_home points.
    fix: Pass MIGraphX's install prefix, as in --migraphx_home /opt/rocm.
