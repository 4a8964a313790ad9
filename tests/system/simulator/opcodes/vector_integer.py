"""Vector integer operations and comparisons, as the GCN3 ISA defines them."""

import operator
from functools import partial

from tests.system.simulator.opcodes.bit_operations import (
    RELATIONS,
    build_bit_mask,
    count_sign_bits,
    extract_signed,
    find_from_highest,
    find_from_lowest,
    reverse_bits,
)
from tests.system.simulator.opcodes.operand_types import TYPES, generate_operands, get_bits
from tests.system.simulator.opcodes.vector_cases import Operation

Vop3 = partial(Operation, is_vop3_only=True)
UNARY, BINARY, TERNARY = "u32 = u32", "u32 = u32 u32", "u32 = u32 u32 u32"


def with_carry(total):
    return total, not 0 <= total < 2**32


def split_bytes(value):
    return value.to_bytes(4, "little")


def permute_bytes(high, low, selectors):
    data = split_bytes(low) + split_bytes(high)
    choices = [*data, *(255 * (data[index] >> 7) for index in (1, 3, 5, 7)), 0, 255]
    return int.from_bytes(bytes(choices[min(selector, 13)] for selector in split_bytes(selectors)), "little")


def generate_permute_operands(random, row_count):
    selectors = [*range(15), 0x80, 0xFF]
    return [
        (*row, int.from_bytes(bytes(random.choices(selectors, k=4))))
        for row in generate_operands(random, [TYPES["u32"]] * 2, row_count)
    ]


def sum_differences(a, b, bit_count, skips_zeros=False):
    pairs = [
        (get_bits(a, offset, bit_count), get_bits(b, offset, bit_count)) for offset in range(0, 32, bit_count)
    ]
    return sum(abs(first - second) for first, second in pairs if second or not skips_zeros)


def average_bytes(a, b, c):
    triples = zip(split_bytes(a), split_bytes(b), split_bytes(c), strict=True)
    return int.from_bytes(
        bytes(first + second + third % 2 >> 1 for first, second, third in triples), "little"
    )


def pack_saturated(kind, low, high):
    return kind.encode(kind.saturate(low)) | kind.encode(kind.saturate(high)) << 16


def multiply_add_signed(a, b, c):
    """The scalar result is bit 64 of the 65-bit sum."""
    return a * b + c, a * b + c < 0


def list_operations():
    yield Operation("v_mov_b32", UNARY, lambda a: a)
    yield Operation("v_not_b32", UNARY, operator.invert)
    yield Operation("v_bfrev_b32", UNARY, lambda a: reverse_bits(a, 32))
    yield Operation("v_ffbh_u32", UNARY, lambda a: find_from_highest("1", a, 32))
    yield Operation("v_ffbl_b32", UNARY, lambda a: find_from_lowest("1", a, 32))
    yield Operation("v_ffbh_i32", "i32 = i32", lambda a: count_sign_bits(a, 32))
    yield Operation("v_and_b32", BINARY, operator.and_)
    yield Operation("v_or_b32", BINARY, operator.or_)
    yield Operation("v_xor_b32", BINARY, operator.xor)
    yield Operation("v_cndmask_b32", "u32 = bits_f32 bits_f32 mask", lambda a, b, bit: b if bit else a)

    for name, compute in {"add": operator.add, "sub": operator.sub, "subrev": lambda a, b: b - a}.items():
        yield Operation(f"v_{name}_u16", "u16 = u16 u16", compute, saturates=True)
        yield Operation(
            f"v_{name}_u32", "u32 mask = u32 u32", lambda a, b, f=compute: with_carry(f(a, b)), saturates=True
        )
    yield Operation("v_addc_u32", "u32 mask = u32 u32 mask", lambda a, b, c: with_carry(a + b + c))
    yield Operation("v_subb_u32", "u32 mask = u32 u32 mask", lambda a, b, c: with_carry(a - b - c))
    yield Operation("v_subbrev_u32", "u32 mask = u32 u32 mask", lambda a, b, c: with_carry(b - a - c))

    yield Operation("v_mul_lo_u16", "u16 = u16 u16", operator.mul)
    yield Vop3("v_mul_lo_u32", BINARY, operator.mul)
    yield Vop3("v_mad_u64_u32", "u64 mask = u32 u32 u64", lambda a, b, c: (a * b + c, a * b + c >= 2**64))
    yield Vop3("v_mad_i64_i32", "i64 mask = i32 i32 i64", multiply_add_signed)
    for sign in "iu":
        short, narrow, word = f"{sign}16", f"{sign}24", f"{sign}32"
        yield Operation(f"v_mul_{word}_{narrow}", f"{word} = {narrow} {narrow}", operator.mul)
        yield Operation(f"v_mul_hi_{word}_{narrow}", f"{word} = {narrow} {narrow}", lambda a, b: a * b >> 32)
        yield Vop3(f"v_mul_hi_{word}", f"{word} = {word} {word}", lambda a, b: a * b >> 32)
        for opcode, signature in {
            f"v_mad_{word}_{narrow}": f"{word} = {narrow} {narrow} {word}",
            f"v_mad_{short}": f"{short} = {short} {short} {short}",
        }.items():
            yield Vop3(opcode, signature, lambda a, b, c: a * b + c, saturates=True)
        for name in (short, word):
            yield Operation(f"v_min_{name}", f"{name} = {name} {name}", min)
            yield Operation(f"v_max_{name}", f"{name} = {name} {name}", max)
        for name, compute in {"min3": min, "max3": max, "med3": lambda *values: sorted(values)[1]}.items():
            yield Vop3(f"v_{name}_{word}", f"{word} = {word} {word} {word}", compute)
        yield Vop3(f"v_cvt_pk_{short}_{word}", f"u32 = {word} {word}", partial(pack_saturated, TYPES[short]))

    for size, count in {16: "u16", 32: "u32", 64: "u32"}.items():
        shift = partial(Operation, is_vop3_only=size == 64)
        yield shift(f"v_lshlrev_b{size}", f"u{size} = {count} u{size}", lambda a, b, n=size: b << a % n)
        yield shift(f"v_lshrrev_b{size}", f"u{size} = {count} u{size}", lambda a, b, n=size: b >> a % n)
        yield shift(f"v_ashrrev_i{size}", f"i{size} = {count} i{size}", lambda a, b, n=size: b >> a % n)

    yield Vop3("v_bfe_u32", TERNARY, lambda a, b, c: get_bits(a, b % 32, c % 32))
    yield Vop3("v_bfe_i32", "i32 = i32 u32 u32", lambda a, b, c: extract_signed(a, b % 32, c % 32))
    yield Vop3("v_bfi_b32", TERNARY, lambda a, b, c: a & b | ~a & c)
    yield Vop3("v_bfm_b32", BINARY, lambda a, b: build_bit_mask(a, b, 32))
    yield Vop3("v_bcnt_u32_b32", BINARY, lambda a, b: a.bit_count() + b)
    yield Vop3("v_alignbit_b32", TERNARY, lambda a, b, c: (a << 32 | b) >> c % 32)
    yield Vop3("v_alignbyte_b32", TERNARY, lambda a, b, c: (a << 32 | b) >> c % 4 * 8)
    yield Vop3("v_perm_b32", TERNARY, permute_bytes, generate_operands=generate_permute_operands)
    yield Vop3("v_lerp_u8", TERNARY, average_bytes)
    yield Vop3("v_sad_u8", TERNARY, lambda a, b, c: sum_differences(a, b, 8) + c)
    yield Vop3("v_sad_hi_u8", TERNARY, lambda a, b, c: (sum_differences(a, b, 8) << 16) + c)
    yield Vop3("v_sad_u16", TERNARY, lambda a, b, c: sum_differences(a, b, 16) + c)
    yield Vop3("v_sad_u32", TERNARY, lambda a, b, c: abs(a - b) + c)
    yield Vop3("v_msad_u8", TERNARY, lambda a, b, c: sum_differences(a, b, 8, skips_zeros=True) + c)
    yield Vop3("v_mbcnt_lo_u32_b32", f"{BINARY} lane", lambda a, b, lane: (a % 2**lane).bit_count() + b)
    yield Vop3(
        "v_mbcnt_hi_u32_b32", f"{BINARY} lane", lambda a, b, lane: ((a << 32) % 2**lane).bit_count() + b
    )


def list_comparisons():
    relations = RELATIONS | {"f": lambda a, b: False, "t": lambda a, b: True}
    return [
        Operation(f"{prefix}_{name}_{kind}", f"mask = {kind} {kind}", compute)
        for prefix in ("v_cmp", "v_cmpx")
        for name, compute in relations.items()
        for kind in ("i16", "u16", "i32", "u32", "i64", "u64")
    ]
