"""References that scalar and vector instructions share."""

import operator

from tests.system.simulator.opcodes.operand_types import get_bits, sign_extend

RELATIONS = {name: getattr(operator, name) for name in ("lt", "eq", "le", "gt", "ne", "ge")}


def format_binary(value, bit_count):
    return f"{get_bits(value, 0, bit_count):0{bit_count}b}"


def reverse_bits(value, bit_count):
    return int(format_binary(value, bit_count)[::-1], 2)


def find_from_lowest(digit, value, bit_count):
    return format_binary(value, bit_count)[::-1].find(digit)


def find_from_highest(digit, value, bit_count):
    return format_binary(value, bit_count).find(digit)


def count_sign_bits(value, bit_count):
    return find_from_highest("0" if value < 0 else "1", value, bit_count)


def extract_signed(value, offset, bit_count):
    return sign_extend(value >> offset, bit_count) if bit_count else 0


def build_bit_mask(length, offset, bit_count):
    return 2 ** (length % bit_count) - 1 << offset % bit_count
