"""v_div_scale, v_div_fmas and v_div_fixup: each alone, and in the sequence that clang emits to divide."""

import math
from fractions import Fraction
from functools import partial

from tests.system.simulator.opcodes import float_functions as functions
from tests.system.simulator.opcodes import vector_cases
from tests.system.simulator.opcodes.operand_types import TYPES, generate_operands
from tests.system.simulator.opcodes.vector_cases import UNSPECIFIED, Denormals, Operation
from tests.system.simulator.opcodes.vector_encodings import Encoding, Source
from tests.system.simulator.opcodes.wave import VCC, Case

Vop3 = partial(Operation, is_vop3_only=True)
# The exponent of the scale, and the difference of exponents from which a quotient is scaled.
SCALES = {"f32": (64, 96), "f64": (128, 768)}
SEQUENCES = {
    "f32": """
        v_div_scale_f32 v20, s[64:65], v2, v2, v0
        v_div_scale_f32 v21, vcc, v0, v2, v0
        v_rcp_f32 v22, v20
        v_fma_f32 v23, -v20, v22, 1.0
        v_fma_f32 v22, v23, v22, v22
        v_mul_f32 v23, v21, v22
        v_fma_f32 v24, -v20, v23, v21
        v_fma_f32 v23, v24, v22, v23
        v_fma_f32 v20, -v20, v23, v21
        v_div_fmas_f32 v20, v20, v22, v23
        v_div_fixup_f32 v6, v20, v2, v0""",
    "f64": """
        v_div_scale_f64 v[20:21], s[64:65], v[2:3], v[2:3], v[0:1]
        v_rcp_f64 v[22:23], v[20:21]
        v_fma_f64 v[24:25], -v[20:21], v[22:23], 1.0
        v_fma_f64 v[22:23], v[22:23], v[24:25], v[22:23]
        v_div_scale_f64 v[26:27], vcc, v[0:1], v[2:3], v[0:1]
        v_fma_f64 v[24:25], -v[20:21], v[22:23], 1.0
        v_fma_f64 v[22:23], v[22:23], v[24:25], v[22:23]
        v_mul_f64 v[24:25], v[26:27], v[22:23]
        v_fma_f64 v[20:21], -v[20:21], v[24:25], v[26:27]
        v_div_fmas_f64 v[20:21], v[20:21], v[22:23], v[24:25]
        v_div_fixup_f64 v[6:7], v[20:21], v[2:3], v[0:1]""",
}


def get_exponent(value):
    return math.frexp(value)[1]


def generate_normal(random, kind, exponent):
    return kind.encode(math.ldexp(random.choice([-1, 1]) * random.uniform(1, 1.99), exponent))


def generate_scale_operands(name, random, row_count):
    """Normal operands with a normal quotient. The ISA's text is inconsistent on the rest."""
    kind, threshold = TYPES[name], SCALES[name][1]
    for _ in range(row_count):
        exponent = random.randrange(-20, 20)
        difference = random.choice([random.randrange(-40, 40), threshold - 1, threshold, threshold + 5])
        denominator, numerator = (generate_normal(random, kind, exponent + item) for item in (0, difference))
        yield random.choice([denominator, numerator]), denominator, numerator


def scale_operand(name, value, denominator, numerator):
    scale, threshold = SCALES[name]
    is_large = get_exponent(numerator) - get_exponent(denominator) >= threshold
    return math.ldexp(value, scale * (is_large and value == denominator)), is_large


def scale_multiply_add(name, a, b, c, is_scaled):
    scale = Fraction(2) ** (SCALES[name][0] * is_scaled * (1 if abs(c) >= 2 else -1))
    return functions.fuse_multiply_add(TYPES[name], a, b, c, scale)


def fix_quotient(kind, quotient, denominator, numerator):
    if not all(math.isfinite(value) and value for value in (denominator, numerator)):
        return functions.divide(numerator, denominator)
    if (
        not math.isfinite(quotient)
        or not kind.smallest_normal <= abs(kind.round(numerator / denominator)) < math.inf
    ):
        return UNSPECIFIED
    return math.copysign(quotient, numerator / denominator)


def generate_division_operands(kind, random, row_count):
    """Adds quotients near the limits of the type, where the scaling matters."""
    rows = generate_operands(random, [kind, kind], 4 * row_count)
    limit = 1 - get_exponent(kind.smallest_normal)
    while len(rows) < 8 * row_count:
        denominator = random.randint(-limit - kind.mantissa_bit_count, limit + 1)
        numerator = denominator + random.choice([limit, -limit, -limit - kind.mantissa_bit_count])
        numerator += random.randint(-3, 3)
        if -limit - kind.mantissa_bit_count <= numerator <= limit + 1:
            rows.append(
                (generate_normal(random, kind, numerator), generate_normal(random, kind, denominator))
            )
    return rows


def build_sequence_case(name):
    """The quotient is correctly rounded for all operands. The sequence needs MODE to allow denormals."""
    operands = partial(generate_division_operands, TYPES[name])
    operation = Vop3(
        f"v_div_fixup_{name}", f"{name} = {name} {name}", functions.divide, generate_operands=operands
    )
    encoding = Encoding((Source(0), Source(2)), is_vop3=True, is_exhaustive=True, varies_mode=False)

    def apply_reference(wave):
        vector_cases.apply_reference(operation, encoding, wave)
        wave.write_scalar(VCC, 0, 64)

    generate_waves = partial(vector_cases.generate_waves, operation, encoding)
    return Case(operation.opcode, f"{SEQUENCES[name]}\ns_mov_b64 vcc, 0", generate_waves, apply_reference)


def list_operations():
    for name in ("f16", "f32", "f64"):
        yield Vop3(
            f"v_div_fixup_{name}",
            f"{name} = {name} {name} {name}",
            partial(fix_quotient, TYPES[name]),
            denormals=Denormals.BY_MODE_OR_KEPT,
        )
    for name in SCALES:
        yield Vop3(
            f"v_div_scale_{name}",
            f"{name} mask = {name} {name} {name}",
            partial(scale_operand, name),
            generate_operands=partial(generate_scale_operands, name),
        )
        yield Vop3(
            f"v_div_fmas_{name}",
            f"{name} = {name} {name} {name} vcc",
            partial(scale_multiply_add, name),
            denormals=Denormals.BY_MODE_OR_KEPT,
        )


def list_cases():
    return vector_cases.build_cases(list_operations()) + [build_sequence_case(name) for name in SEQUENCES]
