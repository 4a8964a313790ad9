"""A HIP program that loads each record of a file into a wave, runs the record's case, and stores the wave."""

import json
from pathlib import Path
from textwrap import dedent

from tests.system.simulator.opcodes.wave import (
    CASE_INDEX,
    MODE,
    REGISTERS_SIZE,
    ROW_SIZE,
    SCALAR_NAMES,
    SCC,
    VGPR_COUNT,
)

# A case may use v[20:31] and s[64:79] as temporaries, and finds the address of its global memory in s[80:81].
# The harness owns v[12:19] and s[82:95].
MOVABLE_SCALARS = SCALAR_NAMES[:SCC]


def render_next_row():
    return f"v_add_u32 v14, vcc, {ROW_SIZE}, v14\nv_addc_u32 v15, vcc, 0, v15, vcc"


def render_rows(vgpr_transfer, lds_transfer, label):
    """Transfers each VGPR row, then each LDS row. v[14:15] is the lane's address in the row."""
    lines = ["v_mov_b32 v14, v12", "v_mov_b32 v15, v13"]
    for register in range(VGPR_COUNT):
        lines += [render_next_row(), vgpr_transfer.format(f"v{register}")]
    return "\n".join(lines) + dedent(f"""
        s_mov_b32 m0, -1
        s_mov_b32 s84, 0
        {label}:
        s_cmp_eq_u32 s84, s82
        s_cbranch_scc1 {label}_end
        v_add_u32 v18, vcc, s84, v17
        {render_next_row()}
        {lds_transfer}
        s_add_u32 s84, s84, {ROW_SIZE}
        s_branch {label}
        {label}_end:
        s_waitcnt 0""")


def render_assembly(cases):
    """%0 is the address of the record, %1 the size of each memory, and %2 four times the lane index."""
    lines = [
        "v_lshlrev_b64 v[12:13], 0, %0",
        "s_mov_b32 s82, %1",
        "v_mov_b32 v17, %2",
        "v_readfirstlane_b32 s80, v12",
        "v_readfirstlane_b32 s81, v13",
        "v_add_u32 v12, vcc, s80, v17",
        "v_addc_u32 v13, vcc, 0, v13, vcc",
        f"s_add_u32 s83, s82, {REGISTERS_SIZE}",
        "s_add_u32 s80, s80, s83",
        "s_addc_u32 s81, s81, 0",
        "flat_load_dword v16, v[12:13]",
        render_rows(
            "flat_load_dword {}, v[14:15]",
            "flat_load_dword v19, v[14:15]\ns_waitcnt 0\nds_write_b32 v18, v19",
            ".Lload_lds",
        ),
        f"v_readlane_b32 s84, v16, {CASE_INDEX}",
        f"v_readlane_b32 s85, v16, {MODE}",
        f"v_readlane_b32 s86, v16, {SCC}",
        "s_setreg_b32 hwreg(HW_REG_MODE, 0, 10), s85",
        "s_getpc_b64 s[88:89]",
        ".Lbase:",
        "s_lshl_b32 s84, s84, 2",
        "s_add_u32 s84, s84, .Loffsets-.Lbase",
        "s_load_dword s84, s[88:89], s84",
        "s_waitcnt 0",
        "s_add_u32 s88, s88, s84",
        "s_addc_u32 s89, s89, 0",
        "s_cmp_eq_u32 s86, 1",
    ]
    for lane, name in enumerate(MOVABLE_SCALARS):
        lines += [f"v_readlane_b32 s84, v16, {lane}", f"s_mov_b32 {name}, s84"]
    lines += ["s_nop 4", "s_swappc_b64 s[90:91], s[88:89]", "s_waitcnt 0", "s_nop 4"]
    lines += [f"v_writelane_b32 v16, {name}, {lane}" for lane, name in enumerate(MOVABLE_SCALARS)]
    lines += [
        "s_cselect_b32 s84, 1, 0",
        f"v_writelane_b32 v16, s84, {SCC}",
        "s_getreg_b32 s84, hwreg(HW_REG_MODE, 0, 10)",
        f"v_writelane_b32 v16, s84, {MODE}",
        "s_mov_b64 exec, -1",
        "flat_store_dword v[12:13], v16",
        render_rows(
            "flat_store_dword v[14:15], {}",
            "ds_read_b32 v19, v18\ns_waitcnt 0\nflat_store_dword v[14:15], v19",
            ".Lstore_lds",
        ),
        "s_endpgm",
    ]
    for index, case in enumerate(cases):
        lines += [f".Lcase{index}:", case.assembly, "s_setpc_b64 s[90:91]"]
    lines += [".Loffsets:", *(f".long .Lcase{index}-.Lbase" for index in range(len(cases)))]
    return "\n".join(lines)


def render_program(cases):
    literals = "\n".join(json.dumps(line.strip() + "\n") for line in render_assembly(cases).splitlines())
    return Path(__file__).with_suffix(".hip").read_text().replace("HARNESS_ASSEMBLY", literals)
