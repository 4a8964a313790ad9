"""LDS loads, stores and atomics."""

import operator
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
from tests.system.simulator.opcodes.wave import format_register

format_vgpr = partial(format_register, "v")
get_lds = operator.attrgetter("lds")
# The LDS mnemonic of each atomic, without its size.
ATOMIC_NAMES = {name: (name, "u") for name in ("add", "sub", "inc", "dec")}
ATOMIC_NAMES |= {name: (name, "b") for name in ("and", "or", "xor")}
ATOMIC_NAMES |= {"smin": ("min", "i"), "smax": ("max", "i"), "umin": ("min", "u"), "umax": ("max", "u")}


def build_addressing(immediate):
    def write_addresses(random, wave, size):
        for lane, offset in enumerate(generate_offsets(random, size, MEMORY_SIZE - immediate)):
            wave.write_vector(0, lane, offset)

    return Addressing(
        write_addresses, lambda wave, lane, offset: wave.read_vector(0, lane) + immediate + offset, get_lds
    )


def build_pair_addressing(element_size, immediates):
    """`immediates` are the byte offsets of the two elements."""

    def write_addresses(random, wave, size):
        # The lanes' ranges stay separate when the elements are adjacent, or 64 elements apart.
        step = size if abs(immediates[0] - immediates[1]) == element_size else element_size
        for lane, index in enumerate(random.sample(range(64), 64)):
            wave.write_vector(0, lane, index * step)

    def get_address(wave, lane, offset):
        return wave.read_vector(0, lane) + immediates[offset // element_size] + offset % element_size

    return Addressing(write_addresses, get_address, get_lds)


def list_transfer_cases():
    for immediate, destination in ((0, DESTINATION), (272, 0)):
        addressing = build_addressing(immediate)
        for name in ("u8", "i8", "u16", "i16", "b32", "b64", "b96", "b128"):
            bit_count = int(name[1:])
            assembly = f"ds_read_{name} {format_vgpr(destination, bit_count)}, v0 offset:{immediate}"
            yield build_load_case(assembly, addressing, bit_count // 8, name[0] == "i", destination)
        for bit_count in (8, 16, 32, 64, 96, 128):
            assembly = f"ds_write_b{bit_count} v0, {format_vgpr(DATA, bit_count)} offset:{immediate}"
            yield build_store_case(assembly, addressing, bit_count // 8)


def list_pair_cases():
    for size in (4, 8):
        data = f"{format_vgpr(DATA, 8 * size)}, {format_vgpr(DATA + size // 4, 8 * size)}"
        for name, stride, first, second, destination in (
            ("2", 1, 0, 1, DESTINATION),
            ("2", 1, 131, 3, 0),
            ("2st64", 64, 0, 1, DESTINATION),
            ("2st64", 64, 3, 1, 0),
        ):
            addressing = build_pair_addressing(size, [first * stride * size, second * stride * size])
            suffix, offsets = f"{name}_b{8 * size}", f"offset0:{first} offset1:{second}"
            assembly = f"ds_read{suffix} {format_vgpr(destination, 16 * size)}, v0 {offsets}"
            yield build_load_case(assembly, addressing, 2 * size, destination=destination)
            yield build_store_case(f"ds_write{suffix} v0, {data} {offsets}", addressing, 2 * size)


def list_atomics(size):
    """Yields (name, suffix, type, function, data operand count, whether the order of lanes matters)."""
    for name, (mnemonic, letter) in ATOMIC_NAMES.items():
        sign, compute = ATOMICS[name]
        yield mnemonic, f"{letter}{size}", f"{sign}{size}", compute, 1, name not in ORDER_INDEPENDENT_ATOMICS
    bits, unsigned, real = f"b{size}", f"u{size}", f"f{size}"
    yield "rsub", unsigned, unsigned, lambda old, data: data - old, 1, True
    yield "wrxchg", bits, unsigned, lambda old, data: data, 1, True
    yield "mskor", bits, unsigned, lambda old, mask, data: old & ~mask | data, 2, True
    for suffix, name in ((bits, unsigned), (real, real)):
        yield "cmpst", suffix, name, lambda old, compared, data: data if old == compared else old, 2, True
    yield "min", real, real, min, 1, False
    yield "max", real, real, max, 1, False
    if size == 32:
        yield "add", real, real, operator.add, 1, True


def list_atomic_cases():
    addressing = build_addressing(24)
    for size in (32, 64):
        for name, suffix, type_name, compute, data_count, depends_on_order in list_atomics(size):
            data = ", ".join(format_vgpr(DATA + index * size // 32, size) for index in range(data_count))
            build = partial(
                build_atomic_case,
                addressing=addressing,
                kind=TYPES[type_name],
                compute=compute,
                data_count=data_count,
            )
            for destination in (DESTINATION, DATA):
                assembly = f"ds_{name}_rtn_{suffix} {format_vgpr(destination, size)}, v0, {data} offset:24"
                yield build(assembly, destination=destination)
            if name != "wrxchg":
                yield build(f"ds_{name}_{suffix} v0, {data} offset:24", collides=not depends_on_order)


def list_cases():
    return [*list_transfer_cases(), *list_pair_cases(), *list_atomic_cases()]
