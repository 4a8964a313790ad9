"""Branches, calls, hardware registers, relative addressing, and instructions that change no register."""

from tests.system.simulator.opcodes.operand_types import get_bits
from tests.system.simulator.opcodes.wave import (
    EXEC,
    M0,
    MODE,
    SCALAR_NAMES,
    SCC,
    VCC,
    Case,
    format_register,
    generate_mask,
    generate_wave,
)

BRANCH_CONDITIONS = {
    "s_branch": lambda wave: True,
    "s_cbranch_scc0": lambda wave: wave.read_scalar(SCC) == 0,
    "s_cbranch_scc1": lambda wave: wave.read_scalar(SCC) == 1,
    "s_cbranch_vccz": lambda wave: wave.read_scalar(VCC, 64) == 0,
    "s_cbranch_vccnz": lambda wave: wave.read_scalar(VCC, 64) != 0,
    "s_cbranch_execz": lambda wave: wave.read_scalar(EXEC, 64) == 0,
    "s_cbranch_execnz": lambda wave: wave.read_scalar(EXEC, 64) != 0,
}
# test_random_programs.py checks that s_barrier orders the waves of a workgroup.
INSTRUCTIONS_WITHOUT_RESULT = [
    "s_nop 3",
    "v_nop",
    "s_waitcnt vmcnt(0) lgkmcnt(0)",
    "s_barrier",
    "s_sleep 1",
    "s_setprio 2",
    "s_sendmsg sendmsg(MSG_INTERRUPT)",
    "s_icache_inv",
    "s_dcache_inv",
    "s_dcache_inv_vol",
    "s_dcache_wb",
    "s_dcache_wb_vol",
    "buffer_wbinvl1",
    "buffer_wbinvl1_vol",
]


def build_case(opcode, assembly, apply_reference, prepare=lambda random, wave: None, wave_count=24):
    def generate_waves(random):
        for _ in range(wave_count):
            wave = generate_wave(random)
            wave.write_scalar(VCC, random.choice([0, generate_mask(random)]), 64)
            prepare(random, wave)
            yield wave

    return Case(opcode, assembly, generate_waves, apply_reference)


def list_branch_cases():
    for opcode, is_taken in BRANCH_CONDITIONS.items():

        def write_direction(wave, is_taken=is_taken):
            wave.write_scalar(0, is_taken(wave))

        forward = f"s_mov_b32 s0, 1\n{opcode} 1f\ns_mov_b32 s0, 0\n1:"
        backward = f"s_branch 2f\n1: s_mov_b32 s0, 1\ns_branch 3f\n2: {opcode} 1b\ns_mov_b32 s0, 0\n3:"
        yield from (
            build_case(opcode, assembly, write_direction, wave_count=48) for assembly in (forward, backward)
        )
    # The harness stores nothing after this, so the record keeps its initial state.
    yield build_case("s_endpgm", "s_not_b32 s0, s0\ns_endpgm", lambda wave: None)


def list_call_cases():
    def write_distance(distance):
        def apply_reference(wave):
            wave.write_scalar(0, distance)
            wave.write_scalar(SCC, 0)

        return apply_reference

    # s[88:89] is the address of the case's first instruction. Each instruction here has 4 bytes.
    yield build_case(
        "s_getpc_b64", "s_nop 0\ns_getpc_b64 s[64:65]\ns_sub_u32 s0, s64, s88", write_distance(8)
    )
    target = "s_add_u32 s64, s88, 16\ns_addc_u32 s65, s89, 0"
    skipped = "s_not_b32 s1, s1\ns_sub_u32 s0, s64, s88"
    yield build_case("s_setpc_b64", f"{target}\ns_setpc_b64 s[64:65]\n{skipped}", write_distance(16))
    yield build_case(
        "s_swappc_b64", f"{target}\ns_swappc_b64 s[64:65], s[64:65]\n{skipped}", write_distance(12)
    )
    for opcode in ("s_memtime", "s_memrealtime"):
        # The second reading is not below the first, and is not the initial -1.
        assembly = f"""
            s_mov_b64 s[64:65], -1
            s_mov_b64 s[66:67], -1
            {opcode} s[64:65]
            s_waitcnt 0
            {opcode} s[66:67]
            s_waitcnt 0
            s_cmp_eq_u64 s[66:67], -1
            s_cselect_b32 s0, 1, 0
            s_sub_u32 s64, s66, s64
            s_subb_u32 s65, s67, s65"""
        yield build_case(opcode, assembly, write_distance(0))


def list_hardware_register_cases():
    # The fields of MODE from bit 4: denormals, DX10_CLAMP and IEEE.
    for offset, bit_count in ((4, 2), (6, 2), (4, 6), (9, 1)):
        field = f"hwreg(HW_REG_MODE, {offset}, {bit_count})"

        def read_field(wave, offset=offset, bit_count=bit_count):
            wave.write_scalar(0, get_bits(wave.read_scalar(MODE), offset, bit_count))

        def write_field(wave, value=None, offset=offset, mask=2**bit_count - 1 << offset):
            value = wave.read_scalar(0) if value is None else value
            wave.write_scalar(MODE, wave.read_scalar(MODE) & ~mask | value << offset & mask)

        def write_random_mode(random, wave):
            wave.write_scalar(MODE, random.getrandbits(6) << 4)

        for opcode, operands, apply_reference in (
            ("s_getreg_b32", f"s0, {field}", read_field),
            ("s_setreg_b32", f"{field}, s0", write_field),
            ("s_setreg_imm32_b32", f"{field}, 0x1d9", lambda wave, write=write_field: write(wave, 0x1D9)),
        ):
            yield build_case(opcode, f"{opcode} {operands}", apply_reference, write_random_mode)


def list_relative_cases():
    def write_index(random, wave):
        wave.write_scalar(M0, random.choice([0, 2, 4]))

    def write_vector_index(random, wave):
        wave.write_scalar(M0, random.randrange(6))

    for suffix, (destination_scale, source_scale) in {"s": (0, 1), "d": (1, 0), "sd": (1, 1)}.items():

        def move_vector(wave, destination_scale=destination_scale, source_scale=source_scale):
            index = wave.read_scalar(M0)
            for lane in wave.list_active_lanes():
                wave.write_vector(
                    6 + destination_scale * index, lane, wave.read_vector(source_scale * index, lane)
                )

        yield build_case(
            f"v_movrel{suffix}_b32", f"v_movrel{suffix}_b32 v6, v0", move_vector, write_vector_index
        )
        for size in (32, 64) if suffix != "sd" else ():

            def move_scalar(wave, destination_scale=destination_scale, source_scale=source_scale, size=size):
                index = wave.read_scalar(M0)
                wave.write_scalar(
                    6 + destination_scale * index, wave.read_scalar(source_scale * index, size), size
                )

            opcode = f"s_movrel{suffix}_b{size}"
            operands = f"{format_register('s', 6, size)}, {format_register('s', 0, size)}"
            yield build_case(opcode, f"{opcode} {operands}", move_scalar, write_index)


def list_special_register_cases():
    sources = {
        name: (lambda wave, index=index: wave.read_scalar(index), 32)
        for index, name in enumerate(SCALAR_NAMES)
        if VCC <= index <= SCC
    }
    sources["vcc"] = lambda wave: wave.read_scalar(VCC, 64), 64
    sources["exec"] = lambda wave: wave.read_scalar(EXEC, 64), 64
    sources["vccz"] = BRANCH_CONDITIONS["s_cbranch_vccz"], 32
    sources["execz"] = BRANCH_CONDITIONS["s_cbranch_execz"], 32
    for name, (read, size) in sources.items():
        yield build_case(
            f"s_mov_b{size}",
            f"s_mov_b{size} {format_register('s', 0, size)}, {name}",
            lambda wave, read=read, size=size: wave.write_scalar(0, read(wave), size),
        )


def list_cases():
    return [
        *list_branch_cases(),
        *list_call_cases(),
        *list_hardware_register_cases(),
        *list_relative_cases(),
        *list_special_register_cases(),
        *(
            build_case(text.split()[0], text, lambda wave: None, wave_count=2)
            for text in INSTRUCTIONS_WITHOUT_RESULT
        ),
    ]
