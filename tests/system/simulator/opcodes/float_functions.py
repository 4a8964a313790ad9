"""Floating-point functions with IEEE 754's special cases, where Python's would raise or lose a sign."""

import math
from fractions import Fraction

from tests.system.simulator.opcodes.operand_types import SIGNALING_NAN, TYPES, get_bits
from tests.system.simulator.opcodes.vector_cases import UNSPECIFIED
from tests.system.simulator.opcodes.wave import IEEE


def get_sign(value):
    return math.copysign(1.0, value)


def divide(a, b):
    return a / b if b else a * math.copysign(math.inf, b)


def compute_square_root(a):
    return math.nan if a < 0 else math.sqrt(a)


def compute_log2(a):
    return math.nan if a < 0 else -math.inf if a == 0 else math.log2(a)


def compute_exp2(a):
    return math.inf if a > 1000 else math.exp2(a)


def compute_ldexp(a, exponent):
    try:
        return math.ldexp(a, exponent)
    except OverflowError:
        return math.copysign(math.inf, a)


def compute_sine(turns, phase=0):
    """sin(2 pi (turns + phase)). The argument is reduced exactly, so the zeros are exact."""
    if not math.isfinite(turns):
        return math.nan
    if abs(turns) > 256:
        return UNSPECIFIED
    half_turns = 2 * (Fraction(turns) + phase)
    nearest = round(half_turns)
    if half_turns == nearest:
        return turns if turns == 0 else [0.0, -0.0]
    return (-1) ** nearest * math.sin(math.pi * (half_turns - nearest))


def round_to_integral(rounding, a):
    return math.copysign(rounding(a), a) if math.isfinite(a) else a


def convert_to_integer(kind, rounding, a):
    return 0 if math.isnan(a) else kind.saturate(rounding(a) if math.isfinite(a) else a)


def compute_fraction(kind, a):
    largest_below_one = kind.decode(kind.encode(1.0) - 1)
    return min(a % 1.0, largest_below_one) if math.isfinite(a) else math.nan


def fuse_multiply_add(kind, a, b, c, scale=1):
    """Returns (a * b + c) * scale such that rounding it to `kind` rounds the exact value once."""
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = (Fraction(a) * Fraction(b) + Fraction(c)) * scale
    if exact == 0:
        return a * b + c
    try:
        rounded = float(exact)
    except OverflowError:
        return math.inf if exact > 0 else -math.inf
    if kind.bit_count < 64 and rounded != exact and TYPES["f64"].encode(rounded) % 2 == 0:
        # Rounding to odd makes the second rounding harmless.
        return math.nextafter(rounded, math.inf if exact > rounded else -math.inf)
    return rounded


def multiply_add(kind, a, b, c):
    """mad rounds and flushes its product."""
    products = {kind.flush(kind.round(a * b)), kind.round(kind.flush(a * b))}
    return [product + c for product in products]


def multiply_legacy(a, b):
    return 0.0 if a == 0 or b == 0 else a * b


def select_extreme(choose, a, b, mode):
    if mode & IEEE and (a is SIGNALING_NAN or b is SIGNALING_NAN):
        return math.nan
    if math.isnan(a) or math.isnan(b):
        return b if math.isnan(a) else a
    return choose(a, b, key=lambda value: (value, get_sign(value)))


def select_extreme_of_all(choose, *arguments):
    *values, mode = arguments
    if not mode & IEEE and all(map(math.isnan, values)):
        # The result is one of the operands, and may be signaling.
        return UNSPECIFIED
    result = values[0]
    for value in values[1:]:
        result = select_extreme(choose, result, value, mode)
    return result


def select_median(a, b, c, mode):
    if any(map(math.isnan, (a, b, c))):
        return select_extreme_of_all(min, a, b, c, mode)
    median = sorted((a, b, c))[1]
    # The ISA finds the maximum by ==, which does not tell the zeros apart.
    return [value for value in (a, b, c) if value == median]


def truncate_to_float16(a):
    kind = TYPES["f16"]
    bits = kind.encode(a)
    return bits - (abs(kind.decode(bits)) > abs(a))


def classify(kind, bits):
    """Returns the index of the bit that v_cmp_class tests."""
    value = kind.decode_value(bits)
    if math.isnan(value):
        return 0 if value is SIGNALING_NAN else 1
    rank = (abs(value) > 0) + (abs(value) >= kind.smallest_normal) + math.isinf(value)
    return 5 - rank if get_sign(value) < 0 else 6 + rank


def compute_scaled_arctangent(inverse, scale):
    return sum(
        (-1) ** index * (scale // inverse ** (2 * index + 1) // (2 * index + 1)) for index in range(300)
    )


# The first 1,201 bits of 2 / pi, by Machin's formula.
SCALED_PI = 16 * compute_scaled_arctangent(5, 2**1300) - 4 * compute_scaled_arctangent(239, 2**1300)
TWO_OVER_PI = 2 ** (1202 + 1300) // SCALED_PI


def get_two_over_pi_segment(bits, segment):
    exponent = get_bits(bits, 52, 11)
    end = 53 * (segment % 32 + 1) + max(0, exponent - 1077)
    if end > 1201:
        return UNSPECIFIED
    value = math.ldexp(get_bits(TWO_OVER_PI, 1201 - end, 53), 128 * (exponent >= 1968) - end)
    return value if value >= TYPES["f64"].smallest_normal else UNSPECIFIED
