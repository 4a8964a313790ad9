"""The state of one wave, and the test case that maps an initial state to an expected state."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

LANE_COUNT = 64
LANES = range(LANE_COUNT)
ALL_LANES = 2**LANE_COUNT - 1
ROW_SIZE = 4 * LANE_COUNT
VGPR_COUNT = 12
SGPR_COUNT = 24

# A record is rows of 64 words: a row of scalars, a row for each VGPR, then LDS and global memory.
# The scalar row holds the SGPRs, followed by these registers.
VCC, EXEC, M0, SCC, MODE, CASE_INDEX = 24, 26, 28, 29, 30, 31
SCALAR_NAMES = [f"s{index}" for index in range(SGPR_COUNT)]
SCALAR_NAMES += ["vcc_lo", "vcc_hi", "exec_lo", "exec_hi", "m0", "scc", "mode", "case_index"]
REGISTERS_SIZE = (1 + VGPR_COUNT) * ROW_SIZE

# Fields of the MODE register.
ALLOW_DENORMALS, DX10_CLAMP, IEEE = 0xF0, 0x100, 0x200
DEFAULT_MODE = ALLOW_DENORMALS | DX10_CLAMP | IEEE


def get_word_index(register, lane):
    return (1 + register) * LANE_COUNT + lane


def format_register(prefix, index, bit_count=32):
    return f"{prefix}{index}" if bit_count <= 32 else f"{prefix}[{index}:{index + bit_count // 32 - 1}]"


class Wave:
    def __init__(self, record):
        self.record = bytearray(record)
        self.words = memoryview(self.record).cast("I")
        memories = memoryview(self.record)[REGISTERS_SIZE:]
        self.lds, self.memory = memories[: len(memories) // 2], memories[len(memories) // 2 :]
        # Where the ISA allows several results: word index -> predicate of the actual wave.
        self.predicates = {}

    def read_scalar(self, index, bit_count=32):
        return self.words[index] | (self.words[index + 1] << 32 if bit_count == 64 else 0)

    def write_scalar(self, index, bits, bit_count=32):
        self.words[index] = bits & 0xFFFFFFFF
        if bit_count == 64:
            self.words[index + 1] = bits >> 32 & 0xFFFFFFFF

    def read_vector(self, register, lane, bit_count=32):
        index = get_word_index(register, lane)
        bits = self.words[index]
        for offset in range(1, bit_count // 32):
            bits |= self.words[index + offset * LANE_COUNT] << 32 * offset
        return bits

    def write_vector(self, register, lane, bits, bit_count=32):
        index = get_word_index(register, lane)
        for offset in range(max(1, bit_count // 32)):
            self.words[index + offset * LANE_COUNT] = bits >> 32 * offset & 0xFFFFFFFF

    def list_active_lanes(self):
        mask = self.read_scalar(EXEC, 64)
        return [lane for lane in LANES if mask >> lane & 1]


def generate_mask(random):
    dense, sparse = random.getrandbits(64) | random.getrandbits(64), 1 << random.randrange(64)
    return random.choice(
        [dense] * 3 + [random.getrandbits(64)] * 3 + [sparse, dense >> 32, dense >> 32 << 32, 0]
    )


def generate_wave(random, exec_mask=None, mode=DEFAULT_MODE, memory_size=0):
    """Returns a wave whose registers and memories are random, so that a stray write changes them."""
    wave = Wave(random.randbytes(REGISTERS_SIZE + 2 * memory_size))
    wave.write_scalar(EXEC, generate_mask(random) if exec_mask is None else exec_mask, 64)
    wave.write_scalar(SCC, random.getrandbits(1))
    wave.write_scalar(MODE, mode)
    # On gfx8, m0 is the limit of LDS addresses.
    wave.write_scalar(M0, -1)
    return wave


@dataclass(frozen=True)
class Case:
    """`assembly` tests `opcode`. `apply_reference` gives a wave the state that the ISA defines after it."""

    opcode: str
    assembly: str
    generate_waves: Callable[[Random], Iterable[Wave]]
    apply_reference: Callable[[Wave], None]


def describe_mismatch(initial, expected, actual):
    """Returns the first word of `actual` that the reference does not allow, with the operands, or None."""
    if expected.record == actual.record:
        return None
    for index, (expected_word, actual_word) in enumerate(zip(expected.words, actual.words, strict=True)):
        predicate = expected_word != actual_word and expected.predicates.get(index, lambda _: False)
        if predicate and not predicate(actual):
            return (
                f"{describe_word(initial, index)}: expected {expected_word:#x}, actual {actual_word:#x}; "
                f"initial state: {describe_state(initial, index, expected_word ^ actual_word)}"
            )
    return None


def describe_word(wave, index):
    row, lane = divmod(index, LANE_COUNT)
    if row == 0:
        return SCALAR_NAMES[lane]
    if row <= VGPR_COUNT:
        return f"v{row - 1}[{lane}]"
    is_global, address = divmod(4 * index - REGISTERS_SIZE, len(wave.lds))
    return f"{'memory' if is_global else 'lds'}[{address:#x}]"


def describe_state(wave, index, different_bits):
    # A scalar result may be a lane mask, whose highest different bit identifies a lane.
    lane = index % LANE_COUNT if index >= LANE_COUNT else index % 2 * 32 + different_bits.bit_length() - 1
    values = [f"v{register}={wave.read_vector(register, lane):#x}" for register in range(6)]
    values += [
        f"{SCALAR_NAMES[scalar]}={wave.words[scalar]:#x}" for scalar in (*range(4), *range(VCC, MODE + 1))
    ]
    return f"lane {lane}, {' '.join(values)}"
