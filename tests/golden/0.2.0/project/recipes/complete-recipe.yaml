# Uses every key that the manual of 0.2.0 documents.
format: 1
summary: Every key
version: 0.1
sources:
  replaced: {folder: ../notes}
patches: replaced
packages:
  build: [hello=2.*]
  run: ["pip:onnxruntime"]
options: {greeting: replaced}
targets: [gfx803]
same-for-all-targets: false
needs:
  build: [notes]
  run:
    - {component: notes, when: target.name == 'gfx803'}
    - {component: rocblas, when: target.name == 'gfx900'}
resources: {memory-per-job-gib: 0.5, disk-gib: 0.1}
helpers: [tuning.cmake]
variables:
  CXX: g++
  FACTS: ${{ version }} ${{ rocm }} ${{ toolchain.libdir }} ${{ options.greeting }} ${{ archs }} ${{ targets | length }} ${{ label }}
prune:
  - path: ${{ target.tensile_name }}.yaml
    reason: Its kernels give wrong results.
    when: target.faulty_assembly_gemm and version
prepare:
  - run: echo generated > generated.txt
  - {uses: tensile-targets, with: {tensile: tensile}, when: target.name == 'gfx900'}
configure:
  - {uses: probe, with: {wave-size: "${{ target.wave_size }}", flags: [-O1]}}
  - uses: cmake
    with:
      source: cmake
      defines: {LABEL: "${{ label }}", OMITTED: "${{ none }}", PATHS: "@SRC@ @OBJ@ @JOBS@"}
      flags: [-DFLAG=flag]
      tuning: tuning.cmake
      gpu-targets: ${{ archs }}
build:
  - {uses: ninja, with: {targets: [complete]}}
  - {uses: torch-extension, with: {command: build}, when: target.name == 'gfx900'}
package:
  - uses: cmake-install
  - uses: deb
    with:
      package: libcomplete1
      version: ${{ version }}+${{ label }}
      description: Every key
      root: OBJ/root
      files: [usr]
      depends: [libc6]
      dev-package: libcomplete-dev
      dev-depends: [libc6-dev]
  - uses: write-report
    with: {name: report.txt, files: [generated.txt, archive/archived.txt], fields: {kind: map}}
    variables: {STEP_VARIABLE: $(not a command)}
checks:
  device-code: false
  smoke: onnxruntime
  load:
    - {uses: load-library, with: {name: libcomplete.so.1, folder: "/usr/${{ toolchain.libdir }}"}}
    - run: python3 -c 'import ctypes; assert ctypes.CDLL("libcomplete.so.1").get_value() == 2'
