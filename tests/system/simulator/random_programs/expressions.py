"""Random expressions over the operations of operations.h. None has a side effect."""

from dataclasses import dataclass, field
from random import Random

INTEGER_TYPES = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"]
FLOAT_TYPES = ["f16", "f32", "f64"]
TYPES = INTEGER_TYPES + FLOAT_TYPES


def list_operations(*names_by_operand_count):
    return [(name, count) for count, names in enumerate(names_by_operand_count, 1) for name in names.split()]


COMMON_OPERATIONS = list_operations("negate", "add add subtract multiply multiply", "multiply_add")
INTEGER_OPERATIONS = COMMON_OPERATIONS + list_operations(
    "invert_bits count_ones count_leading_zeros count_trailing_zeros reverse_bits reverse_bytes",
    """and_bits or_bits xor_bits xor_bits shift_left shift_right rotate_left divide_integers get_remainder
    get_distance multiply_high multiply_24_bits add_saturating subtract_saturating
    select_smaller select_larger""",
    "select_bits extract_field clamp_value",
)
HALF_OPERATIONS = COMMON_OPERATIONS * 2 + list_operations(
    "get_magnitude round_down round_up round_toward_zero round_to_even saturate_float",
    "copy_sign get_minimum get_maximum",
)
FLOAT_OPERATIONS = HALF_OPERATIONS + 2 * list_operations(
    "get_scaled_square_root", "divide_floats scale_float", "fuse_multiply_add"
)
OPERATIONS = dict.fromkeys(INTEGER_TYPES, INTEGER_OPERATIONS)
OPERATIONS |= {"f16": HALF_OPERATIONS, "f32": FLOAT_OPERATIONS, "f64": FLOAT_OPERATIONS}


@dataclass(frozen=True)
class Scope:
    """`variables` and `arrays` map a name to its type. An array has 16 elements."""

    random: Random
    variables: dict[str, str]
    arrays: dict[str, str] = field(default_factory=dict)

    def choose_type(self):
        return self.random.choice([*TYPES, "u32", "i32", "f32"])

    def generate_constant(self, kind):
        random = self.random
        if kind in FLOAT_TYPES:
            value = random.choice(
                [0.0, -0.0, 0.5, 1.0, -2.0, 4.0, random.uniform(-9, 9), random.uniform(-1e4, 1e4)]
            )
            return f"{kind}({value!r})"
        power = 2 ** random.randrange(int(kind[1:]))
        value = random.choice([random.randint(-16, 64), power, power - 1, -power, random.getrandbits(64)])
        return f"{kind}({value % 2**64:#x}ull)"

    def generate_variable(self, kind):
        matching = [name for name, variable_kind in self.variables.items() if variable_kind == kind]
        if matching:
            return self.random.choice(matching)
        return f"convert<{kind}>({self.random.choice(list(self.variables))})"

    def generate_index(self, count, depth=0):
        return f"{self.generate_expression('u32', depth)} % {count}"

    def generate_input(self, kind):
        index = f"{self.generate_variable('u32')} + {self.random.randrange(999)}u"
        return f"inputs->{kind}s[({index}) % INPUT_COUNT]"

    def generate_condition(self, depth):
        random, kind = self.random, self.choose_type()
        if depth and random.random() < 0.3:
            first, second = (self.generate_condition(depth - 1) for _ in range(2))
            return f"({first} {random.choice(['&&', '||', '!='])} !{second})"
        if random.random() < 0.25:
            return f"(({self.generate_expression('u32', depth)} & {2 ** random.randrange(8)}) != 0)"
        relation = random.choice(["<", "<=", ">", ">="] * 2 + ["==", "!="])
        return f"({self.generate_expression(kind, depth)} {relation} {self.generate_operand(kind, 0)})"

    def generate_operand(self, kind, depth):
        return (
            self.generate_constant(kind)
            if self.random.random() < 0.25
            else self.generate_expression(kind, depth)
        )

    def generate_expression(self, kind, depth):
        random = self.random
        if depth <= 0:
            return self.generate_input(kind) if random.random() < 0.2 else self.generate_variable(kind)
        depth -= random.choice([1, 1, 2])
        match random.choices(["operation", "convert", "cast", "select", "element"], [12, 3, 1, 1, 1])[0]:
            case "convert":
                return f"convert<{kind}>({self.generate_expression(self.choose_type(), depth)})"
            case "cast":
                return f"cast_bits<{kind}>(get_bits({self.generate_expression(self.choose_type(), depth)}))"
            case "select":
                first, second = self.generate_expression(kind, depth), self.generate_operand(kind, depth)
                return f"({self.generate_condition(0)} ? {first} : {second})"
            case "element" if self.arrays:
                return f"convert<{kind}>({random.choice(list(self.arrays))}[{self.generate_index(16)}])"
        name, operand_count = random.choice(OPERATIONS[kind])
        operands = [self.generate_expression(kind, depth)]
        operands += [self.generate_operand(kind, depth) for _ in range(operand_count - 1)]
        return f"{name}<{kind}>({', '.join(operands)})"
