"""Every inline constant at each operand size, and the instructions with a literal operand of their own."""

from dataclasses import replace
from functools import partial
from random import Random

from tests.system.simulator.opcodes.float_functions import multiply_add
from tests.system.simulator.opcodes.operand_types import TYPES, format_constant
from tests.system.simulator.opcodes.vector_cases import Denormals, Operation, build_case
from tests.system.simulator.opcodes.vector_encodings import build_plain_encoding, replace_source

OPERATIONS = [
    Operation("v_xor_b32", "u32 = u32 u32", lambda a, b: a ^ b),
    Operation("v_add_u16", "u16 = u16 u16", lambda a, b: a + b),
    Operation("v_cmp_lt_i64", "mask = i64 i64", lambda a, b: a < b),
    Operation("v_mul_f16", "f16 = f16 f16", lambda a, b: a * b),
    Operation("v_mul_f32", "f32 = f32 f32", lambda a, b: a * b),
    Operation("v_mul_f64", "f64 = f64 f64", lambda a, b: a * b, is_vop3_only=True),
]


def list_inline_constant_cases():
    for operation in OPERATIONS:
        for bits in operation.source_types[0].list_inline_constants():
            encoding = replace_source(
                build_plain_encoding(operation), 0, constant=(bits, format_constant(bits))
            )
            yield build_case(operation, encoding)


def list_literal_cases():
    random = Random(0)
    for name in ("f16", "f32"):
        kind = TYPES[name]
        for opcode, index in {f"v_madmk_{name}": 1, f"v_madak_{name}": 2}.items():
            signature, compute = f"{name} = {name} {name} {name}", partial(multiply_add, kind)
            operation = Operation(opcode, signature, compute, denormals=Denormals.FLUSHED)
            for bits in (kind.encode(1.0), kind.encode(-3.3), 5, *random.sample(kind.samples, 3)):
                case = build_case(
                    operation,
                    replace_source(build_plain_encoding(operation), index, constant=(bits, hex(bits))),
                )
                # These have one encoding, whose mnemonic takes no suffix.
                yield replace(case, assembly=case.assembly.replace("_e32", ""))


def list_cases():
    return [*list_inline_constant_cases(), *list_literal_cases()]
