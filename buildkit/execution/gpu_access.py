"""What a command needs to see GPUs: the host's real ones, or simulated ones and no real one."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from buildkit.catalog.target import Arch
from buildkit.errors import InvalidInputError
from buildkit.execution.context import BuildContext
from buildkit.host.gpus import list_gpus
from buildkit.host.visibility import select_visible_devices
from buildkit.locations import get_cache_directory
from buildkit.runners.base import Mount
from buildkit.simulator.launch import build_simulator_variables, is_simulated
from buildkit.store.artifacts import require_artifact
lazy from buildkit.simulator.topology import write_topology


@dataclass(frozen=True)
class GpuAccess:
    is_real: bool = False
    mounts: Sequence[Mount] = ()
    variables: dict[str, str] = field(default_factory=dict)
    # Hides the GPUs of other targets. It gives way to the user's own selection.
    selection_variables: dict[str, str] = field(default_factory=dict)


def _list_requested_targets(context: BuildContext) -> list[str]:
    return [arch.target.name for arch in context.request.archs]


def get_real_gpu_access(context: BuildContext) -> GpuAccess:
    gpu_targets = [gpu.target for gpu in list_gpus(context.catalog.targets) if gpu.node is not None]
    selection_variables = select_visible_devices(gpu_targets, _list_requested_targets(context))
    return GpuAccess(is_real=True, selection_variables=selection_variables)


def require_simulated_target(context: BuildContext, archs: Sequence[Arch]) -> None:
    if not any(is_simulated(arch.target) for arch in archs):
        names = ", ".join(name for name, target in context.catalog.targets.items() if is_simulated(target))
        raise InvalidInputError(
            f"the simulator does not cover {', '.join(map(str, archs))}", f"It covers {names}."
        )


@contextmanager
def simulate_gpus(
    context: BuildContext, archs: Sequence[Arch], get_mount_path: Callable[[Mount], str]
) -> Iterator[GpuAccess]:
    """One simulated GPU for each of `archs`, in order. The simulator is built if the store lacks it."""
    require_simulated_target(context, archs)
    context.executor.execute(context.plan.simulator.package_action)
    (library_path,) = require_artifact(context.plan.simulator).paths
    with ExitStack() as exit_stack:
        topology_directory = tempfile.TemporaryDirectory(dir=get_cache_directory(), prefix="topology.")
        topology = Mount(Path(exit_stack.enter_context(topology_directory)), "/simulator/topology")
        library = Mount(library_path.parent, "/simulator/lib")
        write_topology(topology.source, archs)
        library_directory = get_mount_path(library)
        if re.search("[ :]", library_directory):
            # LD_PRELOAD splits its value at these characters.
            symlink = Path(exit_stack.enter_context(tempfile.TemporaryDirectory()), "lib")
            symlink.symlink_to(library_directory)
            library_directory = os.fspath(symlink)
        variables = build_simulator_variables(
            f"{library_directory}/{library_path.name}", get_mount_path(topology)
        )
        # MIOpen stores its solvers' timings under the GPU's name, and a real GPU must not inherit these.
        variables["MIOPEN_USER_DB_PATH"] = "~/.config/miopen-simulated"
        gpu_targets = [arch.target.name for arch in archs]
        selection_variables = select_visible_devices(gpu_targets, _list_requested_targets(context))
        yield GpuAccess(False, (library, topology), variables, selection_variables)
