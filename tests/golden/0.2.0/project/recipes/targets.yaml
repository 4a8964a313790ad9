format: 1
targets:
  - name: gfx90a
    chip: Aldebaran
    cards: [Golden 210]
    pci-ids: [740f]
    integrated: false
    wave-size: 64
    features: [sramecc, xnack]
    tensile-name: aldebaran
    runs-code-of: ""
    tensile-like: gfx906
    faulty-assembly-gemm: false
    variables: {GOLDEN_VARIABLE: 1}
    faults: [A known issue.]
    lspci-names: [Golden]
    wheels: amd-untested
    risky-overrides: [gfx906]
    override-fault: that code faults
    atomics: old-firmware
    bad-kernels: [{from: 6.12, before: 6.12.21}]
    good-kernels: 6.14
    dropped-in-rocm: 9
    last-rocm: 8.4
