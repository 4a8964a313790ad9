"""Flat, buffer and scalar memory instructions."""

from dataclasses import replace
from functools import partial

from tests.system.simulator.opcodes.memory_access import (
    ATOMICS,
    DATA,
    DESTINATION,
    MEMORY_SIZE,
    ORDER_INDEPENDENT_ATOMICS,
    Addressing,
    build_atomic_case,
    build_load_case,
    build_store_case,
    generate_offsets,
)
from tests.system.simulator.opcodes.operand_types import TYPES
from tests.system.simulator.opcodes.wave import LANES, Case, format_register, generate_wave

format_vgpr = partial(format_register, "v")
WORD_SIZES = {"dword": 4, "dwordx2": 8, "dwordx3": 12, "dwordx4": 16}
LOAD_SIZES = {"ubyte": 1, "sbyte": 1, "ushort": 2, "sshort": 2} | WORD_SIZES
STORE_SIZES = {"byte": 1, "short": 2} | WORD_SIZES

# A record cannot hold its own address. These add it to the offset in v0, and to the descriptor in s[0:3].
# They keep scc and vcc.
FLAT_SETUP = """
    v_mov_b32 v21, s81
    v_add_u32 v20, s[64:65], s80, v0
    v_addc_u32 v21, s[64:65], 0, v21, s[64:65]
"""
BUFFER_SETUP = """
    s_cselect_b32 s68, 1, 0
    s_mov_b32 s64, s80
    s_or_b32 s65, s81, s1
    s_mov_b64 s[66:67], s[2:3]
    s_cmp_eq_u32 s68, 1
"""
# Fields of the descriptor's second and fourth words.
SWIZZLE_ENABLE = 1 << 31
DATA_FORMAT_32, ELEMENT_SIZE_4, INDEX_STRIDE_64, ADD_LANE_INDEX = 4 << 15, 1 << 19, 3 << 21, 1 << 23


def write_descriptor(wave, record_count, stride=0, is_swizzled=False, adds_lane_index=False):
    wave.write_scalar(1, stride << 16 | SWIZZLE_ENABLE * is_swizzled)
    wave.write_scalar(2, record_count)
    # With ADD_LANE_INDEX, the data format's field extends the stride.
    wave.write_scalar(
        3, ELEMENT_SIZE_4 | INDEX_STRIDE_64 | (ADD_LANE_INDEX if adds_lane_index else DATA_FORMAT_32)
    )


def write_offsets(random, wave, size, limit=MEMORY_SIZE):
    for lane, offset in enumerate(generate_offsets(random, size, limit)):
        wave.write_vector(0, lane, offset)


def write_unaligned_offsets(random, wave, size):
    shift = random.randrange(1, 16)
    for lane, offset in enumerate(generate_offsets(random, size, MEMORY_SIZE - shift)):
        wave.write_vector(0, lane, offset + shift)


def write_raw_addresses(random, wave, size):
    write_descriptor(wave, MEMORY_SIZE)
    wave.write_scalar(4, 16 * random.randrange(8))
    write_offsets(random, wave, size, MEMORY_SIZE - 256)


def write_bounded_addresses(random, wave, size):
    write_descriptor(wave, 16 * random.randrange(8 * min(size, 16)))
    write_offsets(random, wave, size, min(128 * size, MEMORY_SIZE - 16))


def get_bounded_address(wave, lane, offset):
    address = wave.read_vector(0, lane) + 16 + offset
    return address if address < wave.read_scalar(2) else None


def write_indexed_addresses(random, wave, size):
    write_descriptor(wave, MEMORY_SIZE, stride=24)
    for lane, index in enumerate(random.sample(range(80), len(LANES))):
        wave.write_vector(0, lane, index)
        wave.write_vector(1, lane, random.choice([0, 8]))


def write_scratch_addresses(random, wave, size):
    write_descriptor(wave, 2**32 - 1, is_swizzled=True, adds_lane_index=True)
    wave.write_scalar(4, random.choice([0, 256]))
    for lane in LANES:
        wave.write_vector(0, lane, random.randrange(0, 9, min(size, 4)))


def get_scratch_address(wave, lane, offset):
    element, byte = divmod(wave.read_vector(0, lane) + 4 + offset, 4)
    return wave.read_scalar(4) + 4 * (64 * element + lane) + byte


def write_lane_addresses(random, wave, size):
    write_descriptor(wave, MEMORY_SIZE, stride=16, adds_lane_index=True)


FLAT = Addressing(
    write_offsets, lambda wave, lane, offset: wave.read_vector(0, lane) + offset, setup_assembly=FLAT_SETUP
)
# The HSA runtime enables unaligned access, and clang relies on it.
UNALIGNED_FLAT = replace(FLAT, write_addresses=write_unaligned_offsets)
Buffer = partial(Addressing, setup_assembly=BUFFER_SETUP)
# The operands that follow the data -> how they address the buffer.
BUFFERS = {
    "v0, s[64:67], s4 offen offset:32": Buffer(
        write_raw_addresses,
        lambda wave, lane, offset: wave.read_scalar(4) + wave.read_vector(0, lane) + 32 + offset,
    ),
    "v0, s[64:67], 0 offen offset:16": Buffer(write_bounded_addresses, get_bounded_address),
    "v0, s[64:67], 16 idxen": Buffer(
        write_indexed_addresses, lambda wave, lane, offset: 16 + 24 * wave.read_vector(0, lane) + offset
    ),
    "v[0:1], s[64:67], 0 idxen offen": Buffer(
        write_indexed_addresses,
        lambda wave, lane, offset: 24 * wave.read_vector(0, lane) + wave.read_vector(1, lane) + offset,
    ),
    "off, s[64:67], 32": Buffer(write_lane_addresses, lambda wave, lane, offset: 32 + 16 * lane + offset),
}
SCRATCH = {"v0, s[64:67], s4 offen offset:4": Buffer(write_scratch_addresses, get_scratch_address)}


def list_buffers(size):
    """An access to a swizzled buffer is no larger than an element."""
    return (BUFFERS | SCRATCH if size <= 4 else BUFFERS).items()


def list_transfer_cases():
    for name, size in LOAD_SIZES.items():
        build = partial(build_load_case, size=size, is_signed=name.startswith("s"))
        for addressing in (FLAT, UNALIGNED_FLAT):
            yield build(f"flat_load_{name} {format_vgpr(DESTINATION, 8 * size)}, v[20:21]", addressing)
        for index, (operands, addressing) in enumerate(list_buffers(size)):
            destination = 0 if index % 2 else DESTINATION
            assembly = f"buffer_load_{name} {format_vgpr(destination, 8 * size)}, {operands}"
            yield build(assembly, addressing, destination=destination)
    for name, size in STORE_SIZES.items():
        data = format_vgpr(DATA, 8 * size)
        for addressing in (FLAT, UNALIGNED_FLAT):
            yield build_store_case(f"flat_store_{name} v[20:21], {data}", addressing, size)
        for operands, addressing in list_buffers(size):
            yield build_store_case(f"buffer_store_{name} {data}, {operands}", addressing, size)


def list_atomic_cases():
    atomics = ATOMICS | {"cmpswap": ("u", lambda old, data, compared: data if old == compared else old)}
    raw, bounded, *_ = BUFFERS
    for name, (sign, compute) in atomics.items():
        for size, suffix in {32: name, 64: f"{name}_x2"}.items():
            data_count = 2 if name == "cmpswap" else 1
            data, result = format_vgpr(DATA, size * data_count), format_vgpr(DESTINATION, size)
            build = partial(
                build_atomic_case, kind=TYPES[f"{sign}{size}"], compute=compute, data_count=data_count
            )
            collides = name in ORDER_INDEPENDENT_ATOMICS
            yield build(f"flat_atomic_{suffix} v[20:21], {data}", FLAT, collides=collides)
            yield build(f"flat_atomic_{suffix} {result}, v[20:21], {data} glc", FLAT, destination=DESTINATION)
            yield build(f"buffer_atomic_{suffix} {data}, {bounded}", BUFFERS[bounded], collides=collides)
            yield build(f"buffer_atomic_{suffix} {data}, {raw} glc", BUFFERS[raw], destination=DATA)


def build_scalar_load_case(opcode, word_count, immediate):
    """The byte offset is `immediate`, or s4 when that is None."""

    def generate_waves(random):
        for _ in range(4):
            wave = generate_wave(random, memory_size=MEMORY_SIZE)
            write_descriptor(wave, MEMORY_SIZE)
            wave.write_scalar(4, 4 * random.randrange(400))
            yield wave

    def apply_reference(wave):
        start = wave.read_scalar(4) if immediate is None else immediate
        wave.words[8 : 8 + word_count] = wave.memory[start : start + 4 * word_count].cast("I")

    base = "s[64:67]" if "buffer" in opcode else "s[64:65]"
    operands = (
        f"{format_register('s', 8, 32 * word_count)}, {base}, {'s4' if immediate is None else immediate}"
    )
    return Case(opcode, f"{BUFFER_SETUP}{opcode} {operands}", generate_waves, apply_reference)


def list_cases():
    scalar_loads = [
        build_scalar_load_case(f"{prefix}_dword{f'x{count}' * (count > 1)}", count, immediate)
        for prefix in ("s_load", "s_buffer_load")
        for count in (1, 2, 4, 8, 16)
        for immediate in (0, 1028, None)
    ]
    return [*list_transfer_cases(), *list_atomic_cases(), *scalar_loads]
