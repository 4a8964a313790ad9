"""Scalar ALU instructions, as the GCN3 ISA defines them."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from tests.system.simulator.opcodes.bit_operations import (
    RELATIONS,
    build_bit_mask,
    count_sign_bits,
    extract_signed,
    find_from_highest,
    find_from_lowest,
    reverse_bits,
)
from tests.system.simulator.opcodes.operand_types import (
    TYPES,
    format_constant,
    generate_literal,
    generate_operands,
    get_bits,
    list_edge_operands,
    sign_extend,
)
from tests.system.simulator.opcodes.wave import EXEC, SCC, Case, Wave, format_register, generate_wave

DESTINATION = 6
LOGICAL_OPERATIONS = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andn2": lambda a, b: a & ~b,
    "orn2": lambda a, b: a | ~b,
    "nand": lambda a, b: ~(a & b),
    "nor": lambda a, b: ~(a | b),
    "xnor": lambda a, b: ~(a ^ b),
}
SCALAR_RELATIONS = {name.replace("ne", "lg"): compute for name, compute in RELATIONS.items()}


@dataclass(frozen=True)
class Operation:
    """`signature` is "RESULTS = SOURCES": names of operand types, and these:

    scc        as a result it follows the value, in a tuple
    nonzero    scc is whether the value is not zero
    previous   the destination's previous value
    simm16     a 16-bit immediate, sign-extended unless the first source is unsigned
    """

    opcode: str
    signature: str
    compute: Callable
    # Replaces the second source's random values, where few of their bits matter.
    generate_control: Callable | None = None


def generate_field_control(random):
    return random.getrandbits(32) & ~0x7F0000 | random.choice([0, 32, 64, 127, *range(1, 64, 3)]) << 16


def detect_overflow(total):
    return total, total != sign_extend(total, 32)


def detect_carry(total):
    return total, not 0 <= total < 2**32


def list_set_quads(value, bit_count):
    return [index for index in range(bit_count // 4) if get_bits(value, 4 * index, 4)]


def list_sized_operations(size):
    unsigned, signed = f"u{size}", f"i{size}"
    unary = f"{unsigned} = {unsigned}"
    with_scc = f"{unsigned} nonzero = {unsigned}"
    for name, compute in LOGICAL_OPERATIONS.items():
        yield Operation(f"s_{name}_b{size}", f"{with_scc} {unsigned}", compute)
    yield Operation(f"s_mov_b{size}", unary, lambda a: a)
    yield Operation(
        f"s_cmov_b{size}", f"{unary} previous scc", lambda a, previous, scc: a if scc else previous
    )
    yield Operation(f"s_cselect_b{size}", f"{unary} {unsigned} scc", lambda a, b, scc: a if scc else b)
    yield Operation(f"s_not_b{size}", with_scc, operator.invert)
    yield Operation(f"s_brev_b{size}", unary, lambda a: reverse_bits(a, size))
    yield Operation(
        f"s_wqm_b{size}", with_scc, lambda a: sum(15 << 4 * quad for quad in list_set_quads(a, size))
    )
    yield Operation(f"s_lshl_b{size}", f"{with_scc} u32", lambda a, b: a << b % size)
    yield Operation(f"s_lshr_b{size}", f"{with_scc} u32", lambda a, b: a >> b % size)
    yield Operation(f"s_ashr_i{size}", f"{signed} nonzero = {signed} u32", lambda a, b: a >> b % size)
    yield Operation(f"s_bfm_b{size}", f"{unsigned} = u32 u32", lambda a, b: build_bit_mask(a, b, size))
    for name, extract in {unsigned: get_bits, signed: extract_signed}.items():
        yield Operation(
            f"s_bfe_{name}",
            f"{name} nonzero = {name} u32",
            lambda a, b, f=extract: f(a, b % size, get_bits(b, 16, 7)),
            generate_field_control,
        )
    yield Operation(f"s_flbit_i32_b{size}", f"i32 = {unsigned}", lambda a: find_from_highest("1", a, size))
    yield Operation(
        "s_flbit_i32" + "_i64" * (size == 64), f"i32 = {signed}", lambda a: count_sign_bits(a, size)
    )
    yield Operation(f"s_bcnt0_i32_b{size}", f"i32 nonzero = {unsigned}", lambda a: size - a.bit_count())
    yield Operation(f"s_bcnt1_i32_b{size}", f"i32 nonzero = {unsigned}", int.bit_count)
    yield Operation(
        f"s_bitset0_b{size}", f"{unsigned} = u32 previous", lambda a, bits: bits & ~(1 << a % size)
    )
    yield Operation(f"s_bitset1_b{size}", f"{unsigned} = u32 previous", lambda a, bits: bits | 1 << a % size)
    for bit in (0, 1):
        find = partial(find_from_lowest, str(bit), bit_count=size)
        yield Operation(f"s_ff{bit}_i32_b{size}", f"i32 = {unsigned}", find)
        yield Operation(
            f"s_bitcmp{bit}_b{size}", f"scc = {unsigned} u32", lambda a, b, bit=bit: a >> b % size & 1 == bit
        )


def list_operations():
    yield from list_sized_operations(32)
    yield from list_sized_operations(64)
    yield Operation("s_add_u32", "u32 scc = u32 u32", lambda a, b: detect_carry(a + b))
    yield Operation("s_sub_u32", "u32 scc = u32 u32", lambda a, b: detect_carry(a - b))
    yield Operation("s_addc_u32", "u32 scc = u32 u32 scc", lambda a, b, scc: detect_carry(a + b + scc))
    yield Operation("s_subb_u32", "u32 scc = u32 u32 scc", lambda a, b, scc: detect_carry(a - b - scc))
    yield Operation("s_add_i32", "i32 scc = i32 i32", lambda a, b: detect_overflow(a + b))
    yield Operation("s_sub_i32", "i32 scc = i32 i32", lambda a, b: detect_overflow(a - b))
    yield Operation("s_mul_i32", "i32 = i32 i32", operator.mul)
    yield Operation("s_abs_i32", "i32 nonzero = i32", abs)
    yield Operation("s_absdiff_i32", "i32 nonzero = i32 i32", lambda a, b: abs(sign_extend(a - b, 32)))
    yield Operation("s_sext_i32_i8", "i32 = u32", lambda a: sign_extend(a, 8))
    yield Operation("s_sext_i32_i16", "i32 = u32", lambda a: sign_extend(a, 16))
    yield Operation("s_movk_i32", "i32 = simm16", lambda a: a)
    yield Operation(
        "s_cmovk_i32", "i32 = simm16 previous scc", lambda a, previous, scc: a if scc else previous
    )
    yield Operation("s_addk_i32", "i32 scc = simm16 previous", lambda a, b: detect_overflow(a + b))
    yield Operation("s_mulk_i32", "i32 = simm16 previous", operator.mul)
    yield Operation("s_cmp_eq_u64", "scc = u64 u64", operator.eq)
    yield Operation("s_cmp_lg_u64", "scc = u64 u64", operator.ne)
    for name in ("i32", "u32"):
        yield Operation(f"s_min_{name}", f"{name} scc = {name} {name}", lambda a, b: (min(a, b), a < b))
        yield Operation(f"s_max_{name}", f"{name} scc = {name} {name}", lambda a, b: (max(a, b), a > b))
        for relation, compute in SCALAR_RELATIONS.items():
            yield Operation(f"s_cmp_{relation}_{name}", f"scc = {name} {name}", compute)
            yield Operation(f"s_cmpk_{relation}_{name}", f"scc = {name} simm16", compute)


def build_case(operation, destination, constants, wave_count):
    """`constants` maps the index of a source to its bits and text. Source N is otherwise in s[2N:2N+1]."""
    results, sources = (side.split() for side in operation.signature.split("="))
    result_type = TYPES.get(results[0])
    aliases = {"previous": results[0], "simm16": "u16" if sources[0] == "u32" else "i16"}
    types = [TYPES[aliases.get(name, name)] for name in sources if name != "scc"]
    registers = [destination if name == "previous" else 2 * index for index, name in enumerate(sources)]
    operands = [format_register("s", destination, result_type.bit_count)] if result_type else []
    for index, kind in enumerate(types[: len(types) - ("previous" in sources)]):
        operands.append(
            constants[index][1] if index in constants else format_register("s", 2 * index, kind.bit_count)
        )

    def generate_waves(random):
        rows = generate_operands(random, types, wave_count) + list_edge_operands(random, types, wave_count)
        if "simm16" in sources and not result_type:
            rows += [(types[1].decode(constants[1][0]) + offset, 0) for offset in (-1, 0, 1, 2**16, -(2**16))]
        for row in rows:
            wave = generate_wave(random)
            for register, kind, bits in zip(registers, types, row, strict=False):
                wave.write_scalar(register, bits, kind.bit_count)
            if operation.generate_control:
                wave.write_scalar(2, operation.generate_control(random))
            yield wave

    def apply_reference(wave):
        arguments = [
            kind.decode(
                constants[index][0] if index in constants else wave.read_scalar(register, kind.bit_count)
            )
            for index, (register, kind) in enumerate(zip(registers, types, strict=False))
        ]
        value = operation.compute(*arguments, *[wave.read_scalar(SCC)] * ("scc" in sources))
        if "scc" in results:
            value, scc = value if result_type else (None, value)
            wave.write_scalar(SCC, scc)
        if "nonzero" in results:
            wave.write_scalar(SCC, result_type.encode(value) != 0)
        if result_type:
            wave.write_scalar(destination, value, result_type.bit_count)

    return Case(
        operation.opcode, f"{operation.opcode} {', '.join(operands)}", generate_waves, apply_reference
    )


def list_operation_cases(operation):
    random = Random(operation.opcode)
    sources = operation.signature.split("=")[1].split()
    if "simm16" in sources:
        for bits in (0, 1, 0x7FFF, 0x8000, 0xFFFF, random.getrandbits(16)):
            yield build_case(operation, DESTINATION, {sources.index("simm16"): (bits, hex(bits))}, 6)
        return
    yield build_case(operation, DESTINATION, {}, 64)
    if "previous" not in sources:
        yield build_case(operation, 0, {}, 3)
    index = random.choice([index for index, name in enumerate(sources) if name in TYPES])
    kind = TYPES[sources[index]]
    constants = kind.list_inline_constants()
    for bits in constants if operation.opcode.startswith("s_mov_") else [random.choice(constants)]:
        yield build_case(operation, DESTINATION, {index: (bits, format_constant(bits))}, 3)
    yield build_case(operation, DESTINATION, {index: generate_literal(random, kind)}, 3)


def build_save_exec_case(name, destination):
    def generate_waves(random):
        for _ in range(8):
            wave = generate_wave(random)
            mask = wave.read_scalar(EXEC, 64)
            for source in (mask, ~mask, 0, -1, random.getrandbits(64)):
                wave.write_scalar(0, source, 64)
                yield Wave(wave.record)

    def apply_reference(wave):
        previous = wave.read_scalar(EXEC, 64)
        wave.write_scalar(EXEC, LOGICAL_OPERATIONS[name](wave.read_scalar(0, 64), previous), 64)
        wave.write_scalar(destination, previous, 64)
        wave.write_scalar(SCC, wave.read_scalar(EXEC, 64) != 0)

    opcode = f"s_{name}_saveexec_b64"
    return Case(
        opcode, f"{opcode} {format_register('s', destination, 64)}, s[0:1]", generate_waves, apply_reference
    )


def list_cases():
    cases = [case for operation in list_operations() for case in list_operation_cases(operation)]
    return cases + [
        build_save_exec_case(name, register) for name in LOGICAL_OPERATIONS for register in (0, DESTINATION)
    ]
