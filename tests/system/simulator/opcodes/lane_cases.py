"""Instructions that move data between lanes."""

from dataclasses import replace
from random import Random

from tests.system.simulator.opcodes import vector_cases
from tests.system.simulator.opcodes.control_cases import build_case
from tests.system.simulator.opcodes.operand_types import get_bits
from tests.system.simulator.opcodes.vector_encodings import (
    DPP_CONTROLS,
    build_plain_encoding,
    generate_dpp,
    replace_source,
)
from tests.system.simulator.opcodes.wave import LANE_COUNT


def read_first_lane(wave):
    wave.write_scalar(6, wave.read_vector(0, min(wave.list_active_lanes(), default=0)))


def gather(find_source_lane, destination=6):
    """An inactive source lane gives zero."""

    def apply_reference(wave):
        values = {lane: wave.read_vector(2, lane) for lane in wave.list_active_lanes()}
        results = {lane: values.get(find_source_lane(wave, lane), 0) for lane in values}
        for lane, value in results.items():
            wave.write_vector(destination, lane, value)

    return apply_reference


def scatter(offset, destination):
    """The highest of the lanes that address one lane wins. A lane that none addresses receives zero."""

    def apply_reference(wave):
        lanes = wave.list_active_lanes()
        values = {get_addressed_lane(wave, lane, offset): wave.read_vector(2, lane) for lane in lanes}
        for lane in lanes:
            wave.write_vector(destination, lane, values.get(lane, 0))

    return apply_reference


def get_addressed_lane(wave, lane, offset):
    return (wave.read_vector(0, lane) + offset) // 4 % LANE_COUNT


def get_swizzled_lane(pattern, lane):
    if pattern & 0x8000:
        return lane // 4 * 4 + get_bits(pattern, lane % 4 * 2, 2)
    and_mask, or_mask, xor_mask = (get_bits(pattern, offset, 5) for offset in (0, 5, 10))
    return lane & 32 | (lane & and_mask | or_mask) ^ xor_mask


def list_single_lane_cases():
    yield build_case("v_readfirstlane_b32", "v_readfirstlane_b32 s6, v0", read_first_lane)
    for text, get_lane in {
        "s2": lambda wave: wave.read_scalar(2) % LANE_COUNT,
        "37": lambda wave: 37,
    }.items():
        yield build_case(
            "v_readlane_b32",
            f"v_readlane_b32 s6, v0, {text}",
            lambda wave, get_lane=get_lane: wave.write_scalar(6, wave.read_vector(0, get_lane(wave))),
        )
    yield build_case(
        "v_writelane_b32",
        "v_writelane_b32 v6, s0, 37",
        lambda wave: wave.write_vector(6, 37, wave.read_scalar(0)),
    )
    yield build_case(
        "v_writelane_b32",
        "v_writelane_b32 v6, -3, s2",
        lambda wave: wave.write_vector(6, wave.read_scalar(2) % LANE_COUNT, -3),
    )


def list_permutation_cases(random):
    for offset, destination in ((0, 6), (20, 6), (0, 2), (260, 0)):
        operands = f"v{destination}, v0, v2 offset:{offset}"
        apply_gather = gather(
            lambda wave, lane, offset=offset: get_addressed_lane(wave, lane, offset), destination
        )
        yield build_case("ds_bpermute_b32", f"ds_bpermute_b32 {operands}", apply_gather)
        yield build_case("ds_permute_b32", f"ds_permute_b32 {operands}", scatter(offset, destination))
    patterns = [0x041F, 0x401F, 0x7C1F, 0x0000, 0x80B1, 0x801B]
    patterns += [random.getrandbits(15) for _ in range(8)] + [
        0x8000 | random.getrandbits(8) for _ in range(4)
    ]
    for pattern in patterns:
        destination = random.choice([2, 6])
        apply_gather = gather(
            lambda wave, lane, pattern=pattern: get_swizzled_lane(pattern, lane), destination
        )
        assembly = f"ds_swizzle_b32 v{destination}, v2 offset:{pattern}"
        yield build_case("ds_swizzle_b32", assembly, apply_gather, wave_count=6)


def list_dpp_cases(random):
    operation = vector_cases.Operation("v_xor_b32", "u32 = u32 u32", lambda a, b: a ^ b)
    for control in DPP_CONTROLS:
        for has_masks in (False, True, True):
            encoding = replace_source(
                build_plain_encoding(operation), 0, dpp=generate_dpp(random, control, has_masks)
            )
            yield vector_cases.build_case(operation, replace(encoding, destination=random.choice([0, 6])))


def list_cases():
    random = Random(0)
    return [*list_single_lane_cases(), *list_permutation_cases(random), *list_dpp_cases(random)]
