"""Compiles HIP programs with a stack's toolchain and runs them on the simulator."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from buildkit.catalog.target import Arch, load_targets
from buildkit.simulator.topology import write_topology
from tests.support.toolchains import install_layers
from tests.support.workspace import Workspace

PROGRAMS_DIRECTORY = Path(__file__).parent / "programs"
# The command's output goes to files, apart from buildkit's own messages.
CAPTURE_SCRIPT = 'cd "$OBJ" && exec > "$1/stdout" 2> "$1/stderr" && shift && exec "$@"'


@dataclass(frozen=True)
class Toolchain:
    """The build environment of the tiny project, with a simulated gfx803."""

    workspace: Workspace
    stack_name: str

    @property
    def directory(self):
        """The working directory of every command. Its absolute path differs inside the environment."""
        return self.workspace.cache_directory / "work" / self.stack_name / "gfx803/tiny/obj"

    def enter(self, *command):
        options = ("--arch", "gfx803", "--stack", self.stack_name, "--simulate")
        return self.workspace.run_buildkit(
            "shell", *options, "tiny", "--", *command, status=None, stdin=subprocess.DEVNULL
        )

    def run(self, *command, variables=None, target_names=(), timeout=300):
        """`target_names` replaces the gfx803 by one GPU for each name."""
        run_directory = Path(tempfile.mkdtemp(dir=self.directory, prefix="run."))
        assignments = [f"{name}={value}" for name, value in (variables or {}).items()]
        if target_names:
            targets = load_targets()
            write_topology(run_directory / "topology", [Arch(targets[name]) for name in target_names])
            assignments.append(f"BUILDKIT_SIMULATOR_TOPOLOGY={run_directory.name}/topology")
        command = ("timeout", timeout, "env", *assignments, *command)
        result = self.enter("sh", "-c", CAPTURE_SCRIPT, "sh", run_directory.name, *command)
        assert (run_directory / "stderr").exists(), result.stderr
        stdout, stderr = ((run_directory / name).read_text() for name in ("stdout", "stderr"))
        return subprocess.CompletedProcess(command, result.returncode, stdout, stderr)

    def compile(self, name, source_text, *options):
        (self.directory / f"{name}.hip").write_text(source_text)
        result = self.run("hipcc", "-O2", "--offload-arch=gfx803", *options, f"{name}.hip", "-o", name)
        assert result.returncode == 0, result.stderr
        return f"./{name}"

    def compile_program(self, name):
        """Compiles programs/NAME.hip."""
        (PROGRAMS_DIRECTORY / "hip_test.h").copy_into(self.directory)
        return self.compile(name, (PROGRAMS_DIRECTORY / f"{name}.hip").read_text(), "-std=c++17")


@pytest.fixture(
    scope="session", params=["debian-13", pytest.param("debian-rocm-6.4", marks=pytest.mark.slow)]
)
def toolchain(request, create_workspace):
    install_layers(request.param)
    toolchain = Toolchain(create_workspace(), request.param)
    # The first entry compiles the simulator and creates the directory.
    result = toolchain.enter("true")
    assert result.returncode == 0, result.stdout + result.stderr
    return toolchain


@pytest.fixture(scope="session")
def driver_cases(toolchain):
    return toolchain.compile_program("driver_cases")
