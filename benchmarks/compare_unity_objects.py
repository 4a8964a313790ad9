"""Checks that each unity file of a finished build is equivalent to its sources compiled separately.

    buildkit shell --arch TARGET pytorch -- python3 - < benchmarks/compare_unity_objects.py

A file-local name in one source can shadow another's, or change overload resolution, silently. This compares,
before optimisation, which functions and variables each function refers to.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

FUNCTION_DEFINITION = re.compile(r"^define [^@]*@\"?([\w$.]+)(.*?)^}", re.MULTILINE | re.DOTALL)
GLOBAL_NAME = re.compile(r"@\"?([A-Za-z_][\w$.]*)")
# Lambdas and the macro-generated names are numbered from the start of the file.
GENERATED_NUMBER = re.compile(
    r"\d+\$_\d+|\.\d+$|(?<=_)\d+(?=E|R|v|$)|\d+(?=TORCH_LIBRARY)|\d*(logFlag|torch_warn_once_|g_[A-Za-z]+)\d+"
)
# Equal strings are merged, and cleanup code is omitted once a callee is known not to throw.
IGNORED_NAME = re.compile(
    r"^__(func__|PRETTY|FUNCTION|clang_call_terminate|gxx_personality|cxa_)|D[12]Ev$|_M_erase|_M_put_node"
)


def list_references(entry, source):
    arguments = shlex.split(entry["command"])
    compiler = arguments[arguments.index("ccache") + 1 : arguments.index("-MD")]
    llvm_ir = subprocess.check_output(
        [*compiler, "-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", "-", source],
        cwd=entry["directory"],
        text=True,
    )
    return {
        (GENERATED_NUMBER.sub("", function), GENERATED_NUMBER.sub("", name))
        for function, body in FUNCTION_DEFINITION.findall(llvm_ir)
        if not function.startswith("_GLOBAL__sub_I_")
        for name in set(GLOBAL_NAME.findall(body))
        if not IGNORED_NAME.search(name)
    }


def find_differences(entry):
    sources = re.findall(r'#include "(.*)"', Path(entry["file"]).read_text())
    separate_references = set().union(*(list_references(entry, source) for source in sources))
    unity_references = list_references(entry, entry["file"])
    return [
        f"{'separate build only' if pair in separate_references else 'unity build only'}: {' -> '.join(pair)}"
        for pair in separate_references ^ unity_references
    ]


def main(build_directory):
    entries = json.loads(subprocess.check_output(["ninja", "-C", build_directory, "-t", "compdb"]))
    unity_entries = [entry for entry in entries if re.search(r"/unity/.*\.cpp$", entry["file"])]
    differing_count = 0
    with ProcessPoolExecutor() as pool:
        for entry, differences in zip(unity_entries, pool.map(find_differences, unity_entries), strict=True):
            if differences:
                differing_count += 1
                print(entry["file"], *sorted(differences), sep="\n  ", flush=True)
    print(f"{differing_count} of {len(unity_entries)} unity files differ")
    return differing_count > 0


if __name__ == "__main__":
    sys.exit(main(os.environ["OBJ"]))
