"""Runs of multiply-adds, which the simulator executes together while it keeps a factor in host registers."""

import struct
from random import Random

from tests.system.simulator.opcodes.control_cases import build_case
from tests.system.simulator.opcodes.wave import EXEC, LANE_COUNT

REGISTER_COUNT, RUN_LENGTH, RUN_COUNT = 4, 6, 8


def encode_float(value):
    return int.from_bytes(struct.pack("<f", value), "little")


def decode_float(bits):
    return struct.unpack("<f", bits.to_bytes(4, "little"))[0]


def write_operands(random, wave):
    wave.write_scalar(EXEC, 2**LANE_COUNT - 1, 64)
    for register in range(REGISTER_COUNT):
        for lane in range(LANE_COUNT):
            wave.write_vector(register, lane, encode_float(random.uniform(-1, 1)))


def build_run(steps):
    def apply_reference(wave):
        for destination, *sources in steps:
            for lane in range(LANE_COUNT):
                first, second, addend = (decode_float(wave.read_vector(source, lane)) for source in sources)
                product = decode_float(encode_float(first * second))
                wave.write_vector(destination, lane, encode_float(product + addend))

    assembly = "\n".join("v_mad_f32 " + ", ".join(f"v{register}" for register in step) for step in steps)
    return build_case("v_mad_f32", assembly, apply_reference, write_operands, wave_count=2)


def list_cases():
    """With so few registers, most steps reuse or overwrite a factor of the previous one."""
    random = Random(0)
    for _ in range(RUN_COUNT):
        yield build_run([random.choices(range(REGISTER_COUNT), k=4) for _ in range(RUN_LENGTH)])
