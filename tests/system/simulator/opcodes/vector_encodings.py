"""The encodings of a vector ALU instruction: kinds of source, VOP3's modifiers, SDWA and DPP."""

from dataclasses import dataclass, replace
from random import Random

from tests.system.simulator.opcodes.operand_types import (
    Float,
    format_constant,
    generate_literal,
    get_bits,
    sign_extend,
)
from tests.system.simulator.opcodes.wave import ALLOW_DENORMALS, DX10_CLAMP, EXEC, IEEE, format_register

DESTINATION, DESTINATION_MASK, SOURCE_MASK = 6, 8, 2
# SDWA's selectors, by (offset, bit count).
FIELDS = {(8 * index, 8): f"BYTE_{index}" for index in range(4)}
FIELDS |= {(0, 16): "WORD_0", (16, 16): "WORD_1", (0, 32): "DWORD"}


def shift_in_group(group_size, distance, wraps=False):
    def find_source_lane(lane):
        index = lane % group_size + distance
        return lane - lane % group_size + index % group_size if wraps or 0 <= index < group_size else None

    return find_source_lane


# DPP control -> the lane that a lane reads, or None when that is out of range.
DPP_CONTROLS = {
    **{f"row_shl:{count}": shift_in_group(16, count) for count in range(1, 16)},
    **{f"row_shr:{count}": shift_in_group(16, -count) for count in range(1, 16)},
    **{f"row_ror:{count}": shift_in_group(16, -count, wraps=True) for count in range(1, 16)},
    "wave_shl:1": shift_in_group(64, 1),
    "wave_shr:1": shift_in_group(64, -1),
    "wave_rol:1": shift_in_group(64, 1, wraps=True),
    "wave_ror:1": shift_in_group(64, -1, wraps=True),
    "row_mirror": lambda lane: lane ^ 15,
    "row_half_mirror": lambda lane: lane ^ 7,
    "row_bcast:15": lambda lane: lane // 16 * 16 - 1,
    "row_bcast:31": lambda lane: 31,
    "quad_perm:[1,0,3,2]": lambda lane: lane ^ 1,
    "quad_perm:[2,2,2,2]": lambda lane: lane // 4 * 4 + 2,
    "quad_perm:[3,0,0,1]": lambda lane: lane // 4 * 4 + (3, 0, 0, 1)[lane % 4],
}


@dataclass(frozen=True)
class Dpp:
    control: str
    row_mask: int = 15
    bank_mask: int = 15
    reads_zero_if_invalid: bool = False

    def render(self):
        bound = " bound_ctrl:0" if self.reads_zero_if_invalid else ""
        return f" {self.control} row_mask:{self.row_mask} bank_mask:{self.bank_mask}{bound}"

    def read(self, wave, lane, register):
        """Returns None when the lane is disabled."""
        if not self.row_mask >> lane // 16 & self.bank_mask >> lane // 4 % 4 & 1:
            return None
        source_lane = DPP_CONTROLS[self.control](lane)
        if source_lane is not None and wave.read_scalar(EXEC, 64) >> source_lane & 1:
            return wave.read_vector(register, source_lane)
        return 0 if self.reads_zero_if_invalid else None


def generate_dpp(random, control, has_masks=True):
    row_mask, bank_mask = (
        random.choice([15, random.randrange(1, 16)]) if has_masks else 15 for _ in range(2)
    )
    # A broadcast is defined only for the rows after its source lane.
    row_mask = {"row_bcast:15": row_mask & 14 or 10, "row_bcast:31": row_mask & 12 or 12}.get(
        control, row_mask
    )
    return Dpp(control, row_mask, bank_mask, random.random() < 0.5)


@dataclass(frozen=True)
class Source:
    register: int = 0
    is_scalar: bool = False
    # The bits and the text of a constant.
    constant: tuple[int, str] | None = None
    has_neg: bool = False
    has_abs: bool = False
    field: tuple[int, int] | None = None
    has_sext: bool = False
    dpp: Dpp | None = None

    def render(self, kind):
        if self.constant:
            return self.constant[1]
        text = format_register("s" if self.is_scalar else "v", self.register, kind.bit_count)
        text = f"|{text}|" if self.has_abs else f"sext({text})" if self.has_sext else text
        return "-" * self.has_neg + text

    def write(self, wave, lane, kind, bits):
        """Stores an operand, and leaves random the bits of the register that the instruction must ignore."""
        offset, bit_count = self.field or (0, 64)
        bit_count = min(bit_count, kind.bit_count)
        if bit_count < 32:
            mask = 2**bit_count - 1 << offset
            bits = wave.read_vector(self.register, lane) & ~mask | bits << offset & mask
        if not self.is_scalar:
            wave.write_vector(self.register, lane, bits, bit_count)
        elif lane == 0:
            wave.write_scalar(self.register, bits, bit_count)

    def read(self, wave, lane, kind):
        if self.constant:
            return self.constant[0]
        if self.is_scalar:
            bits = wave.read_scalar(self.register, kind.bit_count)
        elif not self.dpp:
            bits = wave.read_vector(self.register, lane, kind.bit_count)
        elif (bits := self.dpp.read(wave, lane, self.register)) is None:
            return None
        if self.field:
            bits = get_bits(bits, *self.field)
            bits = sign_extend(bits, self.field[1]) if self.has_sext else bits
        if self.has_abs:
            bits &= ~kind.sign_bit
        return bits ^ kind.sign_bit if self.has_neg else bits


@dataclass(frozen=True)
class Encoding:
    sources: tuple[Source, ...]
    is_vop3: bool
    destination: int = DESTINATION
    clamps: bool = False
    output_multiplier: float = 1
    destination_field: tuple[int, int] | None = None
    unused_bits: str = "UNUSED_PAD"
    # Whether the operands are all combinations of edge values, besides random values.
    is_exhaustive: bool = False
    needs_all_lanes: bool = False
    varies_mode: bool = True

    def generate_mode(self, random):
        if self.output_multiplier != 1:
            return random.choice([DX10_CLAMP] * 4 + [DX10_CLAMP | IEEE, DX10_CLAMP | ALLOW_DENORMALS])
        denormals = random.choice([0x00, 0x00, 0x30, 0xC0, random.randrange(16) << 4])
        return denormals | random.choice([0, DX10_CLAMP, DX10_CLAMP]) | random.choice([0, IEEE, IEEE])

    def render(self, operation):
        def render_mask(register):
            return format_register("s", register, 64) if self.is_vop3 else "vcc"

        operands = [
            render_mask(DESTINATION_MASK)
            if name == "mask"
            else format_register("v", self.destination, operation.result_type.bit_count)
            for name in operation.result_names
        ]
        sources = self.sources[: len(self.sources) - ("previous" in operation.source_names)]
        operands += [
            source.render(kind) for source, kind in zip(sources, operation.source_types, strict=False)
        ]
        operands += [render_mask(SOURCE_MASK)] * ("mask" in operation.source_names)
        modifiers = (
            " clamp" * self.clamps + {1: "", 2: " mul:2", 4: " mul:4", 0.5: " div:2"}[self.output_multiplier]
        )
        suffix = "" if operation.is_vop3_only else "_e64" if self.is_vop3 else "_e32"
        if sources[0].field:
            suffix = "_sdwa"
            if self.destination_field:
                modifiers += f" dst_sel:{FIELDS[self.destination_field]} dst_unused:{self.unused_bits}"
            modifiers += "".join(
                f" src{index}_sel:{FIELDS[item.field]}" for index, item in enumerate(sources)
            )
        if sources[0].dpp:
            suffix, modifiers = "_dpp", sources[0].dpp.render()
        return f"{operation.opcode}{suffix} {', '.join(operands)}{modifiers}"


def build_plain_encoding(operation):
    sources = [Source(2 * index) for index in range(len(operation.source_types))]
    if "previous" in operation.source_names:
        sources[-1] = Source(DESTINATION)
    return Encoding(tuple(sources), operation.is_vop3_only)


def replace_source(encoding, index, **changes):
    sources = list(encoding.sources)
    sources[index] = replace(sources[index], **changes)
    return replace(encoding, sources=tuple(sources))


def count_explicit_sources(operation):
    return len(operation.source_types) - ("previous" in operation.source_names)


def add_input_modifiers(random, operation, encoding):
    for index in range(count_explicit_sources(operation)):
        if isinstance(operation.source_types[index], Float):
            has_neg, has_abs = random.choice([(True, False), (False, True), (True, True), (False, False)])
            # In VOP3b, the field of the scalar destination replaces abs.
            has_abs &= len(operation.result_names) == 1
            encoding = replace_source(encoding, index, has_neg=has_neg, has_abs=has_abs)
        elif encoding.sources[index].field:
            encoding = replace_source(encoding, index, has_sext=random.random() < 0.5)
    return encoding


def generate_sdwa(random, operation):
    encoding, kind = build_plain_encoding(operation), operation.result_type

    def generate_field(kind):
        is_float = isinstance(kind, Float)
        return random.choice([field for field in FIELDS if not is_float or field[1] >= kind.bit_count])

    for index in range(count_explicit_sources(operation)):
        encoding = replace_source(encoding, index, field=generate_field(operation.source_types[index]))
    if kind:
        field = (0, 32) if "previous" in operation.source_names else generate_field(kind)
        unused_bits = random.choice(["PAD", "PRESERVE"] + ["SEXT"] * (not isinstance(kind, Float)))
        encoding = replace(encoding, destination_field=field, unused_bits=f"UNUSED_{unused_bits}")
    return add_input_modifiers(random, operation, encoding)


def list_scalar_source_encodings(random, operation, plain):
    index = random.randrange(count_explicit_sources(operation))
    bits = random.choice(operation.source_types[index].list_inline_constants())
    vop3 = replace(plain, is_vop3=True)
    yield replace_source(vop3, index, constant=(bits, format_constant(bits)))
    # An instruction reads at most one SGPR or literal, and a lane mask counts as that one.
    if not {"mask", "vcc"} & set(operation.source_names):
        yield replace_source(vop3, random.randrange(count_explicit_sources(operation)), is_scalar=True)
        if not operation.is_vop3_only:
            yield replace_source(plain, 0, constant=generate_literal(random, operation.source_types[0]))


def list_encodings(operation):
    random = Random(operation.opcode)
    plain, kind = build_plain_encoding(operation), operation.result_type
    vop3 = replace(plain, is_vop3=True)
    yield replace(plain, is_exhaustive=True)
    if operation.generate_operands:
        return
    yield from list_scalar_source_encodings(random, operation, plain)
    if kind and "previous" not in operation.source_names:
        yield replace(vop3, destination=random.choice(plain.sources).register)
    if operation.uses_floats:
        yield from (add_input_modifiers(random, operation, vop3) for _ in range(2 if kind else 1))
    if operation.saturates or isinstance(kind, Float):
        yield replace(vop3, clamps=True)
    if isinstance(kind, Float):
        yield replace(vop3, output_multiplier=random.choice([2, 4, 0.5]), clamps=random.random() < 0.3)
    if operation.is_vop3_only or any(
        item and item.bit_count == 64 for item in (kind, *operation.source_types)
    ):
        return
    yield from (generate_sdwa(random, operation) for _ in range(3 if kind else 1))
    if kind:
        # The ISA does not define the carry of a lane that DPP disables.
        has_carry = "mask" in operation.result_names
        dpp = Dpp("row_mirror") if has_carry else generate_dpp(random, random.choice(list(DPP_CONTROLS)))
        encoding = replace(replace_source(plain, 0, dpp=dpp), needs_all_lanes=has_carry)
        yield add_input_modifiers(random, operation, encoding)
