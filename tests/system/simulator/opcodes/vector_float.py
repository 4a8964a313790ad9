"""Vector floating-point operations, conversions and comparisons, as the GCN3 ISA defines them."""

import math
import operator
from fractions import Fraction
from functools import partial

from tests.system.simulator.opcodes import float_functions as functions
from tests.system.simulator.opcodes.operand_types import TYPES, get_bits
from tests.system.simulator.opcodes.vector_cases import UNSPECIFIED, Denormals, Operation

Vop3 = partial(Operation, is_vop3_only=True)


def list_arithmetic(name):
    kind = TYPES[name]
    unary, binary, ternary = (f"{name} = {' '.join([name] * count)}" for count in (1, 2, 3))
    exponent = "i16" if name == "f16" else "i32"
    Binary = Vop3 if name == "f64" else Operation
    yield Binary(f"v_add_{name}", binary, operator.add)
    yield Binary(f"v_mul_{name}", binary, operator.mul)
    yield Vop3(f"v_fma_{name}", ternary, partial(functions.fuse_multiply_add, kind))
    yield Operation(
        f"v_ldexp_{name}", f"{unary} {exponent}", functions.compute_ldexp, is_vop3_only=name != "f16"
    )
    for choose in (min, max):
        compute = partial(functions.select_extreme_of_all, choose)
        yield Binary(
            f"v_{choose.__name__}_{name}", f"{binary} mode", compute, denormals=Denormals.BY_MODE_OR_KEPT
        )
    for opcode, rounding in {
        "trunc": math.trunc,
        "ceil": math.ceil,
        "floor": math.floor,
        "rndne": round,
    }.items():
        yield Operation(f"v_{opcode}_{name}", unary, partial(functions.round_to_integral, rounding))
    yield Operation(f"v_fract_{name}", unary, partial(functions.compute_fraction, kind))
    yield Operation(f"v_frexp_mant_{name}", unary, lambda a: math.frexp(a)[0])
    yield Operation(f"v_frexp_exp_{exponent}_{name}", f"{exponent} = {name}", lambda a: math.frexp(a)[1])
    if name != "f64":
        yield Operation(f"v_sub_{name}", binary, operator.sub)
        yield Operation(f"v_subrev_{name}", binary, lambda a, b: b - a)
        multiply_add = partial(functions.multiply_add, kind)
        yield Vop3(f"v_mad_{name}", ternary, multiply_add, denormals=Denormals.FLUSHED)
        yield Operation(f"v_mac_{name}", f"{binary} previous", multiply_add, denormals=Denormals.FLUSHED)


def list_transcendentals(name):
    """The ISA bounds the error: 1 ulp, and 2^29 ulp in float64."""
    approximate = partial(
        Operation,
        signature=f"{name} = {name}",
        denormals=Denormals.FLUSHED if name == "f32" else Denormals.BY_MODE,
        ulp_count=2**29 if name == "f64" else 1,
    )
    yield approximate(f"v_rcp_{name}", compute=partial(functions.divide, 1.0))
    yield approximate(f"v_sqrt_{name}", compute=functions.compute_square_root)
    yield approximate(
        f"v_rsq_{name}", compute=lambda a: functions.divide(1.0, functions.compute_square_root(a))
    )
    if name == "f32":
        yield approximate("v_rcp_iflag_f32", compute=partial(functions.divide, 1.0))
    if name != "f64":
        yield approximate(f"v_exp_{name}", compute=functions.compute_exp2)
        yield approximate(f"v_log_{name}", compute=functions.compute_log2)
        cosine = partial(functions.compute_sine, phase=Fraction(1, 4))
        yield approximate(f"v_sin_{name}", compute=functions.compute_sine, denormals=Denormals.BY_MODE)
        yield approximate(
            f"v_cos_{name}", compute=lambda a: cosine(a) if a else 1.0, denormals=Denormals.BY_MODE
        )


def generate_segment_operands(random, row_count):
    return [
        (random.getrandbits(64), random.choice([0, 1, 2, 2, 3, 32 + 1, random.randrange(32)]))
        for _ in range(row_count)
    ] + [(exponent << 52, 1) for exponent in (1076, 1077, 1078, 1967, 1968)]


def list_special_operations():
    ternary = "f32 = f32 f32 f32"
    yield Operation("v_mul_legacy_f32", "f32 = f32 f32", functions.multiply_legacy)
    yield Vop3(
        "v_mad_legacy_f32",
        ternary,
        lambda a, b, c: functions.multiply_add(TYPES["f32"], a, b, c) if a and b else [c, 0.0 + c],
        denormals=Denormals.FLUSHED,
    )
    for opcode, compute in {
        "v_min3_f32": partial(functions.select_extreme_of_all, min),
        "v_max3_f32": partial(functions.select_extreme_of_all, max),
        "v_med3_f32": functions.select_median,
    }.items():
        yield Vop3(opcode, f"{ternary} mode", compute, denormals=Denormals.BY_MODE_OR_KEPT)
    yield Vop3(
        "v_trig_preop_f64",
        "f64 = bits_f64 u32",
        functions.get_two_over_pi_segment,
        generate_operands=generate_segment_operands,
    )


def pack_truncated(a, b, mode):
    if math.isnan(a) or math.isnan(b):
        return UNSPECIFIED
    halves = [functions.truncate_to_float16(value) for value in (a, b)]
    if not mode >> TYPES["f16"].mode_offset + 1 & 1 and any(0 < bits % 0x8000 < 0x400 for bits in halves):
        return UNSPECIFIED
    return halves[0] | halves[1] << 16


def pack_normalized(kind, a, b):
    def normalize(value):
        scaled = max(-1.0, min(value, 1.0)) * kind.maximum
        return kind.encode(0 if math.isnan(value) else kind.saturate(round(scaled)))

    return normalize(a) | normalize(b) << 16


def list_conversions():
    for result, source in (("f16", "f32"), ("f32", "f16"), ("f32", "f64"), ("f64", "f32")):
        denormals = Denormals.BY_MODE_OR_KEPT if "f16" in (result, source) else Denormals.BY_MODE
        yield Operation(f"v_cvt_{result}_{source}", f"{result} = {source}", float, denormals=denormals)
    for name, size in (("f16", 16), ("f32", 32), ("f64", 32)):
        for integer in (f"i{size}", f"u{size}"):
            truncate = partial(functions.convert_to_integer, TYPES[integer], math.trunc)
            yield Operation(f"v_cvt_{name}_{integer}", f"{name} = {integer}", float)
            yield Operation(f"v_cvt_{integer}_{name}", f"{integer} = {name}", truncate)
    for name, rounding in {
        "flr": math.floor,
        "rpi": lambda a: math.floor(Fraction(a) + Fraction(1, 2)),
    }.items():
        convert = partial(functions.convert_to_integer, TYPES["i32"], rounding)
        yield Operation(
            f"v_cvt_{name}_i32_f32", "i32 = f32", lambda a, f=convert: UNSPECIFIED if math.isnan(a) else f(a)
        )
    for index in range(4):
        yield Operation(
            f"v_cvt_f32_ubyte{index}", "f32 = u32", lambda a, n=index: float(get_bits(a, 8 * n, 8))
        )
    yield Operation("v_cvt_off_f32_i4", "f32 = u32", lambda a: (a % 8 - (a & 8)) / 16)
    yield Vop3("v_cvt_pkrtz_f16_f32", "u32 = f32 f32 mode", pack_truncated)
    for name in ("i16", "u16"):
        yield Vop3(f"v_cvt_pknorm_{name}_f32", "u32 = f32 f32", partial(pack_normalized, TYPES[name]))


def list_operations():
    for name in ("f16", "f32", "f64"):
        yield from list_arithmetic(name)
        yield from list_transcendentals(name)
    yield from list_special_operations()


def list_comparisons():
    relations = {name: getattr(operator, name) for name in ("lt", "eq", "le", "gt", "ge")}
    relations["lg"] = lambda a, b: a < b or a > b
    relations |= {f"n{name}": lambda a, b, f=compute: not f(a, b) for name, compute in relations.items()}
    relations |= {
        "f": lambda a, b: False,
        "tru": lambda a, b: True,
        "o": lambda a, b: not (math.isnan(a) or math.isnan(b)),
        "u": lambda a, b: math.isnan(a) or math.isnan(b),
    }
    for prefix in ("v_cmp", "v_cmpx"):
        for name in ("f16", "f32", "f64"):
            for relation, compute in relations.items():
                yield Operation(f"{prefix}_{relation}_{name}", f"mask = {name} {name}", compute)
            yield Operation(
                f"{prefix}_class_{name}",
                f"mask = bits_{name} u32",
                lambda a, classes, kind=TYPES[name]: classes >> functions.classify(kind, a) & 1,
            )
