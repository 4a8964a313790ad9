"""Turns the definition of a vector ALU operation into a test case for each of its encodings."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, partial
from itertools import batched, cycle

from tests.system.simulator.opcodes.operand_types import (
    TYPES,
    Float,
    generate_operands,
    get_bits,
    list_edge_operands,
    sign_extend,
)
from tests.system.simulator.opcodes.vector_encodings import DESTINATION_MASK, SOURCE_MASK, list_encodings
from tests.system.simulator.opcodes.wave import (
    ALL_LANES,
    DEFAULT_MODE,
    DX10_CLAMP,
    EXEC,
    IEEE,
    LANE_COUNT,
    MODE,
    VCC,
    Case,
    generate_wave,
    get_word_index,
)

# The result of a reference for operands on which the ISA defines none.
UNSPECIFIED = object()


class Denormals(Enum):
    BY_MODE = auto()
    FLUSHED = auto()
    KEPT = auto()
    # The ISA does not say whether MODE applies, so both results are accepted.
    BY_MODE_OR_KEPT = auto()


@dataclass(frozen=True)
class Operation:
    """`signature` is "RESULTS = SOURCES": names of operand types, and these:

    mask       the lane's bit of an SGPR pair or of vcc; as a result it follows the value, in a tuple
    vcc        the lane's bit of vcc, as an implicit source
    lane, mode the lane index and the MODE register, as implicit sources
    previous   the destination's previous value, as an implicit source

    `compute` returns a value that is rounded or truncated to the result's type, or a list of allowed values.
    """

    opcode: str
    signature: str
    compute: Callable
    is_vop3_only: bool = False
    denormals: Denormals = Denormals.BY_MODE
    ulp_count: int = 0
    # Whether the clamp modifier saturates an integer result.
    saturates: bool = False
    # Replaces the edge and random operands: (random, row count) -> tuples of bits.
    generate_operands: Callable | None = None

    @cached_property
    def result_names(self):
        return self.signature.split("=")[0].split()

    @cached_property
    def source_names(self):
        return self.signature.split("=")[1].split()

    @cached_property
    def result_type(self):
        return TYPES.get(self.result_names[0])

    @cached_property
    def source_types(self):
        names = [self.result_names[0] if name == "previous" else name for name in self.source_names]
        return [TYPES[name] for name in names if name in TYPES]

    @cached_property
    def uses_floats(self):
        return any(isinstance(kind, Float) for kind in (self.result_type, *self.source_types))


def generate_waves(operation, encoding, random):
    types = operation.source_types
    rows = (operation.generate_operands or partial(generate_operands, types=types))(
        random, row_count=LANE_COUNT * (6 if encoding.is_exhaustive else 3)
    )
    # The first wave has all lanes active, so that no encoding is tested with empty masks alone.
    waves = [
        (batch, None if index else ALL_LANES)
        for index, batch in enumerate(batched(rows, LANE_COUNT, strict=False))
    ]
    if encoding.is_exhaustive and not operation.generate_operands:
        edges = list_edge_operands(random, types, 16 * LANE_COUNT)
        waves += [(batch, ALL_LANES) for batch in batched(edges, LANE_COUNT, strict=False)]
    for batch, exec_mask in waves:
        varies_mode = operation.uses_floats and encoding.varies_mode
        modes = [DEFAULT_MODE] if encoding.is_exhaustive or not varies_mode else []
        if varies_mode:
            modes.append(encoding.generate_mode(random))
        for mode in modes:
            wave = generate_wave(random, ALL_LANES if encoding.needs_all_lanes else exec_mask, mode)
            for lane, row in zip(range(LANE_COUNT), cycle(batch)):
                for source, kind, bits in zip(encoding.sources, types, row, strict=True):
                    source.write(wave, lane, kind, bits)
            yield wave


def list_flush_settings(operation, mode):
    """Returns the allowed alternatives of (whether each source is flushed, whether the result is flushed)."""

    def is_flushed(kind, bit, denormals):
        if not isinstance(kind, Float) or denormals is Denormals.KEPT:
            return False
        return denormals is Denormals.FLUSHED or not mode >> kind.mode_offset + bit & 1

    alternatives = [operation.denormals]
    if operation.denormals is Denormals.BY_MODE_OR_KEPT:
        alternatives.append(Denormals.KEPT)
    return {
        (tuple(is_flushed(kind, 0, first) for kind in operation.source_types), is_flushed(result, 1, second))
        for result in [operation.result_type]
        for first in alternatives
        for second in alternatives
    }


def encode_float(kind, value, encoding, mode, is_flushed):
    """Returns the allowed bits of a result, after omod, clamp and flushing."""
    rounded = kind.round(value)
    values = [kind.flush(rounded) if is_flushed else rounded]
    # The ISA does not say whether an underflow is detected before or after rounding.
    # A float64 reference is already rounded, so the smallest normal value may have been one.
    if (
        is_flushed
        and abs(rounded) == kind.smallest_normal
        and (abs(value) < abs(rounded) or kind.bit_count == 64)
    ):
        values.append(math.copysign(0.0, value))
    if encoding.output_multiplier != 1 and not mode & IEEE and not mode >> kind.mode_offset + 1 & 1:
        # Nor does it say whether omod precedes rounding, or whether it keeps the sign of a zero.
        values = [kind.round(item * encoding.output_multiplier) for item in (*values, rounded, value)]
        values = [kind.flush(item) if is_flushed else item for item in values]
        values += [0.0] * (0 in values)
    if encoding.clamps:
        nan = 0.0 if mode & DX10_CLAMP else math.nan
        values = [nan if math.isnan(item) else min(max(item, 0.0), 1.0) for item in values]
        values += [0.0] * (0 in values)
    return [kind.encode(item) for item in values]


def insert_field(encoding, bits, previous):
    """Applies SDWA's dst_sel and dst_unused."""
    offset, bit_count = encoding.destination_field
    field = get_bits(bits, 0, bit_count)
    if encoding.unused_bits == "UNUSED_SEXT":
        return get_bits(sign_extend(field, bit_count) << offset, 0, 32)
    preserved = previous & ~(2**bit_count - 1 << offset) if encoding.unused_bits == "UNUSED_PRESERVE" else 0
    return preserved | field << offset


def write_result(operation, encoding, wave, lane, allowed_bits):
    kind, register = operation.result_type, encoding.destination
    previous = wave.read_vector(register, lane)
    is_float = isinstance(kind, Float)

    def build_register(bits):
        return insert_field(encoding, bits, previous) if encoding.destination_field else bits

    def is_allowed(actual_wave):
        actual = actual_wave.read_vector(register, lane, kind.bit_count)
        field = get_bits(actual, *encoding.destination_field or (0, kind.bit_count))
        return any(
            expected is UNSPECIFIED
            or actual == build_register(expected)
            or (
                is_float
                and actual == build_register(field)
                and kind.is_close(field, expected, operation.ulp_count)
            )
            for expected in allowed_bits
        )

    if allowed_bits[0] is not UNSPECIFIED:
        wave.write_vector(register, lane, build_register(allowed_bits[0]), kind.bit_count)
    if is_float or len(allowed_bits) > 1 or allowed_bits[0] is UNSPECIFIED:
        for offset in range(max(1, kind.bit_count // 32)):
            wave.predicates[get_word_index(register + offset, lane)] = is_allowed


def read_lanes(operation, encoding, wave):
    """Returns (lane, values of the sources) for each lane that the instruction writes."""
    lanes = []
    for lane in wave.list_active_lanes():
        sources = zip(encoding.sources, operation.source_types, strict=True)
        bits = [source.read(wave, lane, kind) for source, kind in sources]
        if None not in bits:
            lanes.append(
                (lane, [kind.decode(item) for kind, item in zip(operation.source_types, bits, strict=True)])
            )
    return lanes


def apply_reference(operation, encoding, wave):
    mode, kind = wave.read_scalar(MODE), operation.result_type
    masks = {
        "vcc": wave.read_scalar(VCC, 64),
        "mask": wave.read_scalar(SOURCE_MASK if encoding.is_vop3 else VCC, 64),
    }
    implicit_names = [name for name in operation.source_names if name in ("mask", "vcc", "lane", "mode")]
    flush_settings = list_flush_settings(operation, mode)
    result_mask = 0
    for lane, values in read_lanes(operation, encoding, wave):
        implicit = [
            masks[name] >> lane & 1 if name in masks else lane if name == "lane" else mode
            for name in implicit_names
        ]
        allowed_bits = []
        for flushed_sources, is_result_flushed in flush_settings:
            sources = zip(operation.source_types, values, flushed_sources, strict=True)
            arguments = [
                source.flush(value) if is_flushed else value for source, value, is_flushed in sources
            ]
            result = operation.compute(*arguments, *implicit)
            if "mask" in operation.result_names:
                result, bit = result if kind else ([], result)
                result_mask |= bool(bit) << lane
            for value in result if isinstance(result, list) else [result]:
                if value is UNSPECIFIED:
                    allowed_bits.append(value)
                elif isinstance(kind, Float):
                    allowed_bits += encode_float(kind, value, encoding, mode, is_result_flushed)
                else:
                    allowed_bits.append(kind.encode(kind.saturate(value) if encoding.clamps else value))
        if kind:
            write_result(operation, encoding, wave, lane, allowed_bits)
    if "mask" in operation.result_names:
        wave.write_scalar(DESTINATION_MASK if encoding.is_vop3 else VCC, result_mask, 64)
    if operation.opcode.startswith("v_cmpx_"):
        wave.write_scalar(EXEC, result_mask, 64)


def build_case(operation, encoding):
    return Case(
        operation.opcode,
        encoding.render(operation),
        partial(generate_waves, operation, encoding),
        partial(apply_reference, operation, encoding),
    )


def build_cases(operations):
    return [
        build_case(operation, encoding) for operation in operations for encoding in list_encodings(operation)
    ]
