"""Prints the critical path of a finished ninja build: its duration with unlimited cores.

buildkit shell --arch TARGET RECIPE -- python3 - < benchmarks/critical_path.py
"""

import os
import re
import subprocess
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path


def read_durations(build_directory):
    """Seconds by output path."""
    rows = (line.split("\t") for line in (build_directory / ".ninja_log").read_text().splitlines()[1:])
    return {output: (int(end) - int(start)) / 1000 for start, end, _, output, _ in rows}


def main(build_directory):
    graph = subprocess.check_output(["ninja", "-C", build_directory, "-t", "graph"], text=True)
    outputs = dict(re.findall(r'^"(\w+)" \[label="(.*)"\]$', graph, re.MULTILINE))
    dependencies, durations, longest_paths = defaultdict(list), read_durations(build_directory), {}
    for dependency, node in re.findall(r'^"(\w+)" -> "(\w+)"', graph, re.MULTILINE):
        dependencies[node].append(dependency)
    for node in TopologicalSorter(dependencies).static_order():
        total_seconds, steps = max(
            (longest_paths[dependency] for dependency in dependencies[node]), default=(0, ())
        )
        if seconds := durations.get(outputs.get(node), 0):
            steps = (*steps, f"{seconds:7.1f} s  {outputs[node]}")
        longest_paths[node] = (total_seconds + seconds, steps)
    total_seconds, steps = max(longest_paths.values())
    print(*steps, f"{total_seconds:7.1f} s  total", sep="\n")


if __name__ == "__main__":
    main(Path(os.environ["OBJ"]))
