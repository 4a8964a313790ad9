"""Operand types: the conversion between bits and values, edge values, and random values."""

import math
import struct
from functools import cached_property
from itertools import product
from random import Random

# Python's arithmetic does not keep the quiet bit, so a signaling NaN is recognized by identity.
SIGNALING_NAN = float("nan")


def get_bits(value, offset, bit_count):
    return value >> offset & (1 << bit_count) - 1


def sign_extend(value, bit_count):
    return get_bits(value, 0, bit_count) - (get_bits(value, bit_count - 1, 1) << bit_count)


class OperandType:
    @cached_property
    def samples(self):
        """Edge and random bit patterns, to choose from."""
        random = Random(self.bit_count)
        return self.edges * (1000 // len(self.edges)) + [self.generate_bits(random) for _ in range(3000)]


class Integer(OperandType):
    def __init__(self, bit_count, is_signed):
        self.bit_count, self.is_signed = bit_count, is_signed
        self.minimum = -(2 ** (bit_count - 1)) if is_signed else 0
        self.maximum = self.minimum + 2**bit_count - 1
        powers = [2**exponent for exponent in (5, 6, 15, 16, 23, 24, 31, 32, 63) if exponent < bit_count]
        values = [0, 1, 2, 8, -1, -2, 2 ** (bit_count - 1) + 1, *powers, *(power - 1 for power in powers)]
        self.edges = sorted({self.encode(value) for value in values})

    def decode(self, bits):
        return sign_extend(bits, self.bit_count) if self.is_signed else self.encode(bits)

    def encode(self, value):
        return value & (1 << self.bit_count) - 1

    def saturate(self, value):
        return max(self.minimum, min(self.maximum, value))

    def generate_bits(self, random):
        bits = random.getrandbits(self.bit_count)
        shift = random.randrange(self.bit_count)
        return self.encode(random.choice([bits, bits, bits >> shift, -(bits >> shift), bits << shift]))

    def list_inline_constants(self):
        floats = [] if self.bit_count == 16 else TYPES[f"f{64 if self.bit_count == 64 else 32}"].constants
        return [*range(-16, 65, 8), -1, 1, *floats]


class Float(OperandType):
    def __init__(self, bit_count, mantissa_bit_count, format_character, mode_offset):
        self.bit_count, self.mantissa_bit_count = bit_count, mantissa_bit_count
        self.format = struct.Struct("<" + format_character)
        # The offset in MODE of the two bits that allow input and output denormals.
        self.mode_offset = mode_offset
        self.sign_bit = 1 << bit_count - 1
        self.infinity = self.sign_bit - (1 << mantissa_bit_count)
        self.quiet_nan = self.infinity | 1 << mantissa_bit_count - 1
        self.smallest_normal = self.decode_value(1 << mantissa_bit_count)
        one, normal = self.encode(1.0), 1 << mantissa_bit_count
        magnitudes = [0, 1, normal - 1, normal, one - 1, one, self.infinity - 1, self.infinity]
        magnitudes += map(self.encode, (0.5, 2.5, 2.0**15, 2.0**31))
        values = [sign | magnitude for magnitude, sign in product(magnitudes, (0, self.sign_bit))]
        values += [one + 1, self.quiet_nan, self.infinity + 1, self.sign_bit | self.quiet_nan + 5]
        self.edges = sorted({*values, *map(self.encode, (1.5, 65520.0, 2.0**32))})
        inverse_two_pi = {16: 0x3118, 32: 0x3E22F983, 64: 0x3FC45F306DC9C882}[bit_count]
        self.constants = [*map(self.encode, (0.5, -0.5, 1, -1, 2, -2, 4, -4)), inverse_two_pi]

    def decode_value(self, bits):
        if self.infinity < bits & self.sign_bit - 1 < self.quiet_nan:
            return SIGNALING_NAN
        return self.format.unpack((bits & 2 * self.sign_bit - 1).to_bytes(self.format.size, "little"))[0]

    decode = decode_value

    def encode(self, value):
        """Rounds to the nearest value, ties to even."""
        if math.isnan(value):
            return self.quiet_nan
        try:
            return int.from_bytes(self.format.pack(value), "little")
        except OverflowError:
            return self.infinity | (self.sign_bit if value < 0 else 0)

    def round(self, value):
        return self.decode_value(self.encode(value))

    def flush(self, value):
        return math.copysign(0.0, value) if abs(value) < self.smallest_normal else value

    def is_close(self, actual_bits, expected_bits, ulp_count):
        """Any quiet NaN matches a NaN: the tests leave the payload and the sign unchecked."""
        if expected_bits == self.quiet_nan:
            return actual_bits & self.quiet_nan == self.quiet_nan
        if expected_bits & self.sign_bit - 1 in (0, self.infinity):
            return actual_bits == expected_bits
        return abs(actual_bits - expected_bits) <= ulp_count

    def generate_bits(self, random):
        # Similar exponents make sums round and cancel. Short mantissas make ties.
        moderate = self.encode(random.uniform(-1, 1) * 2.0 ** random.randrange(-3, 10))
        shift = random.randrange(self.mantissa_bit_count)
        tiny = random.getrandbits(self.mantissa_bit_count + 2) | random.choice([0, self.sign_bit])
        large = self.encode(random.uniform(-1, 1) * 2.0 ** random.randrange(-30, 36))
        uniform = random.getrandbits(self.bit_count)
        return random.choice([moderate, moderate, moderate >> shift << shift, tiny, large, uniform])

    def list_inline_constants(self):
        return [0, 1, 64, -1, -16, *self.constants]


class FloatBits(Float):
    """A float that takes neg and abs, and that the reference receives as bits."""

    def decode(self, bits):
        return get_bits(bits, 0, self.bit_count)

    def flush(self, value):
        return value


FLOAT_FORMATS = {16: (10, "e", 6), 32: (23, "f", 4), 64: (52, "d", 6)}
TYPES = {
    **{f"u{bit_count}": Integer(bit_count, False) for bit_count in (16, 24, 32, 64)},
    **{f"i{bit_count}": Integer(bit_count, True) for bit_count in (16, 24, 32, 64)},
    **{f"f{bit_count}": Float(bit_count, *layout) for bit_count, layout in FLOAT_FORMATS.items()},
    **{f"bits_f{bit_count}": FloatBits(bit_count, *layout) for bit_count, layout in FLOAT_FORMATS.items()},
}


def generate_operands(random, types, row_count):
    """Returns `row_count` tuples of bits. Operands of one type are often equal, or differ in one bit."""
    rows = []
    for row in zip(*(random.choices(kind.samples, k=row_count) for kind in types), strict=True):
        if len(types) > 1 and types[0] is types[1] and random.random() < 0.15:
            row = (row[0], row[0] ^ random.getrandbits(1) << random.randrange(types[0].bit_count), *row[2:])
        rows.append(row)
    return rows


def list_edge_operands(random, types, maximum_count):
    rows = list(product(*(kind.edges for kind in types)))
    return random.sample(rows, min(len(rows), maximum_count))


def format_constant(bits):
    """The assembler chooses an inline constant where there is one for these bits."""
    return str(bits) if bits < 0 else hex(bits)


def generate_literal(random, kind):
    """A literal has 32 bits: the high half of a float64, or the low half of a 64-bit integer."""
    bits = random.getrandbits(min(kind.bit_count, 32))
    if kind.bit_count < 64:
        return bits, hex(bits)
    return (bits << 32, hex(bits)) if isinstance(kind, Float) else (bits >> 1, hex(bits >> 1))
