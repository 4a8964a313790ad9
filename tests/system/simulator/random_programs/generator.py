"""Random programs without undefined behavior or data races, for both the host and the GPU."""

from dataclasses import replace
from random import Random

from tests.system.simulator.random_programs.expressions import INTEGER_TYPES, TYPES, Scope

STATEMENT_COUNT = 40
FUNCTION_COUNT = 3
COMMUTATIVE_ATOMICS = ["add", "sub", "and", "or", "xor", "min", "max"]
OWN_INDEX = "group * GROUP_SIZE + thread"


def generate_assignment(scope, value=None, kind=None):
    """Assigns `value`, or a random expression, to a variable of the type `kind`."""
    name = scope.random.choice([name for name in scope.variables if kind in (None, scope.variables[name])])
    value = value or scope.generate_expression(scope.variables[name], 3)
    return f"{name} = {value}; update_checksum(checksum, {name});"


def render_loop(count, *statements):
    return "\n".join([f"for (u32 count = {count}; count > 0; count--) {{", *statements, "}"])


def generate_block(scope, depth, functions):
    statements = [generate_statement(scope, depth, functions) for _ in range(scope.random.randint(1, 2))]
    return "{\n" + "\n".join(statements) + "\n}"


def generate_statement(scope, depth, functions):
    """Returns a statement that accesses only what the work-item owns, so the work-items may diverge in it."""
    random = scope.random
    choices = ["assignment"] * 5 + ["store"] * bool(scope.arrays) + ["call"] * bool(functions)
    match random.choice(choices + ["branch", "branch", "loop", "switch"] * (depth > 0)):
        case "store":
            name, kind = random.choice(list(scope.arrays.items()))
            return f"{name}[{scope.generate_index(16, 1)}] = {scope.generate_expression(kind, 2)};"
        case "call":
            first, second = random.choices(functions, k=2)
            # Without the &, clang 21 crashes at -O0.
            callee = random.choice([first, f"({scope.generate_condition(0)} ? &{first} : &{second})"])
            arguments = ", ".join(scope.generate_variable(kind) for kind in TYPES)
            return generate_assignment(
                scope, f"{callee}(inputs, {scope.generate_index(3)}, {arguments})", "u64"
            )
        case "branch":
            first, second = (generate_block(scope, depth - 1, functions) for _ in range(2))
            return f"if {scope.generate_condition(1)} {first}" + f" else {second}" * random.getrandbits(1)
        case "loop":
            jump = f"if {scope.generate_condition(0)} {random.choice(['break', 'continue'])};"
            first, second = generate_statement(scope, depth - 1, functions), generate_assignment(scope)
            return render_loop(scope.generate_index(6), first, jump, second)
        case "switch":
            labels = [
                f"case {label}: {generate_statement(scope, 0, functions)} "
                + "break;" * (random.random() < 0.7)
                for label in random.sample(range(5), 3)
            ]
            return f"switch ({scope.generate_index(5)}) {{\n" + "\n".join(labels) + "\n}"
    return generate_assignment(scope)


def generate_cross_lane_statement(scope):
    random = scope.random
    is_active = random.choice(["true", scope.generate_condition(0), scope.generate_condition(0)])
    word, kind = scope.generate_expression("u32", 1), scope.choose_type()
    lane = scope.generate_index("get_lane_count(thread)")
    value, kind = random.choice(
        [
            (f"get_ballot({is_active}, {scope.generate_condition(1)})", "u64"),
            (f"read_first_lane({is_active}, {word})", "u32"),
            (f"cast_bits<{kind}>(read_lane(get_bits({scope.generate_variable(kind)}), {lane}))", kind),
            (f"shift_row<{random.randint(1, 15)}>({word}, {scope.generate_operand('u32', 0)})", "u32"),
            (
                f"add<u32>({word}, shift_row<{random.randint(1, 15)}>({scope.generate_variable('u32')}, 0))",
                "u32",
            ),
            (f"swizzle_lanes<{random.randint(1, 31)}>({word})", "u32"),
        ]
    )
    return generate_assignment(scope, value, kind)


def generate_lds_statement(scope):
    """Each work-item writes a different element, then reads any."""
    kind = scope.choose_type()
    index = f"(thread * {scope.random.choice([1, 3, 7, 159])} + {scope.random.randrange(160)}) % GROUP_SIZE"
    read = generate_assignment(scope, f"lds->{kind}s[{scope.generate_index('GROUP_SIZE')}]", kind)
    write = f"lds->{kind}s[{index}] = {scope.generate_expression(kind, 1)};"
    return f"{write}\nwait_at_barrier();\n{read}\nwait_at_barrier();"


def generate_shared_atomic_statement(scope, statement_index):
    """Many work-items update each counter, with an operation whose result does not depend on their order."""
    random = scope.random
    kind = random.choice([*INTEGER_TYPES, "u32", "i32", "f32", "f64"])
    operation, value = random.choice(COMMUTATIVE_ATOMICS), scope.generate_expression(kind, 1)
    if kind not in INTEGER_TYPES:
        # Sums of small integers are exact.
        operation, value = "add", f"{kind}({scope.generate_variable('i8')})"
    start = f"if {scope.generate_condition(0)} __atomic_fetch_{operation}"
    end = f"{kind}s[{scope.generate_index('COUNTER_COUNT')}], {value}, __ATOMIC_RELAXED);"
    if random.random() < 0.5:
        return f"{start}(&memory->counters[{statement_index}].{end}"
    read = generate_assignment(scope, f"lds->{kind}s[thread % COUNTER_COUNT]", kind)
    initialize = f"lds->{kind}s[thread] = {kind}({scope.generate_variable('i16')});"
    return "\nwait_at_barrier();\n".join([initialize, f"{start}(&lds->{end}", read, ""])


def generate_own_element_statement(scope):
    """An atomic or a call updates an element that one work-item owns, so the old value is determined."""
    random = scope.random
    kind = random.choice([*INTEGER_TYPES, "u32", "u64"])
    lds, element = f"lds->{kind}s[thread]", f"memory->elements.{kind}s[{OWN_INDEX}]"
    pointer = random.choice(
        [f"&{lds}", f"&{element}", f"({scope.generate_condition(0)} ? &{lds} : &{element})"]
    )
    value = scope.generate_expression(kind, 1)
    generic_pointer = f"({scope.generate_condition(0)} ? &private_element : {pointer})"
    call = random.choice(
        [
            f"__atomic_fetch_{random.choice(COMMUTATIVE_ATOMICS)}({pointer}, {value}, __ATOMIC_SEQ_CST)",
            f"__atomic_exchange_n({pointer}, {value}, __ATOMIC_RELAXED)",
            f"compare_and_swap<{kind}>({pointer}, {scope.generate_variable(kind)}, {value})",
            *[f"exchange_through_pointer<{kind}>({generic_pointer}, {value})"] * 2,
        ]
    )
    lines = [
        f"{kind} private_element = {lds} = {scope.generate_variable(kind)};",
        generate_assignment(scope, call, kind),
    ]
    lines += [f"update_checksum(checksum, {item});" for item in (lds, element, "private_element")]
    return "{\n" + "\n".join(lines) + "\n}\nwait_at_barrier();"


def generate_function(random, name, functions):
    """The function calls those before it, and may call itself `depth` times."""
    scope = Scope(random, {f"{kind}_argument": kind for kind in TYPES}, {"array": random.choice(TYPES)})
    parameters = ", ".join(f"{kind} {variable}" for variable, kind in scope.variables.items())
    lines = [
        "SHARED_CODE __attribute__((noinline)) static u64",
        f"{name}(const Inputs* inputs, u32 depth, {parameters}) {{",
        "u32 checksum = depth;",
        *generate_arrays(scope),
        generate_statement(scope, 1, functions),
        f"if {scope.generate_condition(0)} return checksum;",
    ]
    if random.random() < 0.5:
        lines.append(
            f"if (depth) update_checksum(checksum, {name}(inputs, depth - 1, {', '.join(scope.variables)}));"
        )
    return [*lines, generate_assignment(scope), "return u64(checksum) << 32 | u32_argument;", "}"]


def generate_arrays(scope):
    """Arrays with a variable index go to scratch, or to registers with relative addressing."""
    for name, kind in scope.arrays.items():
        value = f"add<{kind}>({scope.generate_variable(kind)}, {kind}(index))"
        yield f"{kind} {name}[16];\nfor (u32 index = 0; index < 16; index++) {name}[index] = {value};"


def generate_program(name, random):
    functions = [f"call_function_{index}" for index in range(FUNCTION_COUNT)]
    lines = [f"struct {name} {{"]
    for index, function in enumerate(functions):
        lines += generate_function(random, function, functions[:index])
    lines += ["SHARED_CODE static void run(PROGRAM_PARAMETERS) {", "u32 checksum = 0;"]

    # The uniform variables are the same in all work-items, so the compiler uses scalar instructions for them.
    uniform = Scope(random, {f"uniform_{kind}_{index}": kind for kind in INTEGER_TYPES for index in range(2)})
    divergent = Scope(random, {f"{kind}_{index}": kind for kind in TYPES for index in range(2)})
    for scope, index in ((uniform, "group"), (divergent, OWN_INDEX)):
        for variable, kind in scope.variables.items():
            lines.append(f"{kind} {variable} = inputs->{kind}s[{index} + {random.randrange(500)}];")
    divergent = replace(divergent, arrays={f"array_{index}": random.choice(TYPES) for index in range(2)})
    lines += generate_arrays(divergent)

    def generate_mixed_assignment():
        kind = random.choice(INTEGER_TYPES)
        mixed = replace(divergent, variables=divergent.variables | uniform.variables)
        return generate_assignment(divergent, mixed.generate_expression(kind, 3), kind)

    def generate_uniform_loop():
        body = random.choice([generate_cross_lane_statement, generate_lds_statement])(divergent)
        return render_loop(uniform.generate_index(4), body)

    def generate_uniform_index():
        array, kind = random.choice(list(divergent.arrays.items()))
        first, second = (f"{array}[{uniform.generate_index(16)}]" for _ in range(2))
        return (
            f"{first} = {divergent.generate_variable(kind)};\n{generate_assignment(divergent, second, kind)}"
        )

    def generate_reload():
        return "\n".join(
            generate_assignment(divergent, f"inputs->{kind}s[(checksum + thread) % INPUT_COUNT]", kind)
            for kind in random.sample(TYPES, 4)
        )

    for index in range(STATEMENT_COUNT):
        generators = {
            lambda: generate_statement(divergent, 2, functions): 7,
            lambda: generate_statement(uniform, 1, []): 3,
            lambda: generate_cross_lane_statement(divergent): 3,
            lambda: generate_lds_statement(divergent): 1,
            lambda index=index: generate_shared_atomic_statement(divergent, index): 2,
            lambda: generate_own_element_statement(divergent): 2,
            generate_mixed_assignment: 2,
            generate_uniform_loop: 1,
            generate_uniform_index: 1,
            # Without new inputs, the variables converge to zeros and NaNs.
            generate_reload: 2,
        }
        statement = random.choices(list(generators), list(generators.values()))[0]()
        lines += [f"// Statement {index}", statement, f"memory->checksums[{index}][{OWN_INDEX}] = checksum;"]
    return "\n".join([*lines, "}", "};"])


def generate_source(seeds, variant):
    """Returns a source file with one program for each seed. Each `variant` gives other programs."""
    programs = [generate_program(f"Seed{seed}", Random(f"{seed} {variant}")) for seed in seeds]
    calls = [f"compare_program<Seed{seed}>({seed});" for seed in seeds]
    return "\n".join(['#include "runtime.h"', *programs, "int main() {", *calls, "}", ""])
