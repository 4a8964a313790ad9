format: 1
failures:
  - id: kernel-table-lacks-target
    match: ['no entry for (?P<gfx>gfx\w+) in the kernel table']
    also: [golden log]
    unless: [table was rebuilt]
    when: target and target.wave_size == 64
    severity: error
    possible: false
    incidental: false
    replaces: [killed]
    cause: The kernel table has no entry for ${{ gfx }}.
    fix: Add ${{ gpu }} to kernels.toml.
