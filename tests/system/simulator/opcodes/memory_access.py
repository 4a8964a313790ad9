"""Loads, stores and atomics, independent of how an instruction forms its addresses."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from tests.system.simulator.opcodes.operand_types import TYPES, get_bits, sign_extend
from tests.system.simulator.opcodes.wave import LANES, Case, generate_wave

MEMORY_SIZE = 2048
# v[0:1] holds the address.
DATA, DESTINATION = 2, 8

# Name -> (the letter of its type, (old value, data) -> new value)
ATOMICS = {
    "add": ("u", operator.add),
    "sub": ("u", operator.sub),
    "smin": ("i", min),
    "smax": ("i", max),
    "umin": ("u", min),
    "umax": ("u", max),
    "and": ("u", operator.and_),
    "or": ("u", operator.or_),
    "xor": ("u", operator.xor),
    "inc": ("u", lambda old, limit: 0 if old >= limit else old + 1),
    "dec": ("u", lambda old, limit: limit if old == 0 or old > limit else old - 1),
    "swap": ("u", lambda old, data: data),
}
ORDER_INDEPENDENT_ATOMICS = {"add", "sub", "smin", "smax", "umin", "umax", "and", "or", "xor"}


@dataclass(frozen=True)
class Addressing:
    """`write_addresses(random, wave, size)` gives the lanes separate ranges of `size` bytes.

    `get_address(wave, lane, offset)` is the address of one byte of the access, or None if out of range.
    """

    write_addresses: Callable
    get_address: Callable
    get_memory: Callable = operator.attrgetter("memory")
    setup_assembly: str = ""

    def read(self, wave, lane, size):
        addresses = (self.get_address(wave, lane, offset) for offset in range(size))
        memory = self.get_memory(wave)
        return int.from_bytes(
            bytes(0 if address is None else memory[address] for address in addresses), "little"
        )

    def write(self, wave, lane, size, bits):
        for offset in range(size):
            if (address := self.get_address(wave, lane, offset)) is not None:
                self.get_memory(wave)[address] = get_bits(bits, 8 * offset, 8)


def generate_offsets(random, size, limit=MEMORY_SIZE):
    """Returns an offset below `limit` for each lane: consecutive, or scattered."""
    step = 16 if size == 12 else size
    offsets = range(0, limit - step + 1, step)
    if random.random() < 0.6:
        return random.sample(offsets, len(LANES))
    start = random.randrange(len(offsets) - len(LANES) + 1)
    return offsets[start : start + len(LANES)]


def build_case(assembly, addressing, size, apply_reference, prepare=lambda random, wave: None):
    def generate_waves(random):
        for index in range(8):
            wave = generate_wave(random, -1 if index < 3 else None, memory_size=MEMORY_SIZE)
            addressing.write_addresses(random, wave, size)
            prepare(random, wave)
            yield wave

    return Case(assembly.split()[0], addressing.setup_assembly + assembly, generate_waves, apply_reference)


def build_load_case(assembly, addressing, size, is_signed=False, destination=DESTINATION):
    def apply_reference(wave):
        for lane in wave.list_active_lanes():
            bits = addressing.read(wave, lane, size)
            wave.write_vector(destination, lane, sign_extend(bits, 8 * size) if is_signed else bits, 8 * size)

    return build_case(assembly, addressing, size, apply_reference)


def build_store_case(assembly, addressing, size):
    def apply_reference(wave):
        for lane in wave.list_active_lanes():
            addressing.write(wave, lane, size, wave.read_vector(DATA, lane, 8 * size))

    return build_case(assembly, addressing, size, apply_reference)


def build_atomic_case(assembly, addressing, kind, compute, data_count=1, destination=None, collides=False):
    """The data are in consecutive registers from DATA. With `collides`, several lanes share each address."""
    size = kind.bit_count // 8
    registers = [DATA + index * size // 4 for index in range(data_count)]
    samples = kind.samples
    if kind in (TYPES["f32"], TYPES["f64"]):
        # The ISA does not define LDS atomics on NaNs, zeros and denormals.
        samples = [bits for bits in samples if 2**-100 < abs(kind.decode(bits)) < 2**100]

    def write_operands(random, wave):
        for lane in LANES:
            if collides:
                wave.write_vector(0, lane, wave.read_vector(0, lane % 5, 64), 64)
            old = random.choice(samples)
            addressing.write(wave, lane, size, old)
            for register in registers:
                bits = random.choice([old, old ^ 1, *random.choices(samples, k=2)])
                wave.write_vector(register, lane, bits, kind.bit_count)

    def apply_reference(wave):
        for lane in wave.list_active_lanes():
            old = addressing.read(wave, lane, size)
            data = [kind.decode(wave.read_vector(register, lane, kind.bit_count)) for register in registers]
            addressing.write(wave, lane, size, kind.encode(compute(kind.decode(old), *data)))
            if destination is not None:
                wave.write_vector(destination, lane, old, kind.bit_count)

    return build_case(assembly, addressing, size, apply_reference, write_operands)
