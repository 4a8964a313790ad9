"""The `compile` and `package` actions, which run a recipe's phases in its build directory."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from buildkit import files
from buildkit.console import print_status
from buildkit.execution.executor import Executor
from buildkit.planning.actions import Action
from buildkit.planning.model import Component
from buildkit.store.artifacts import add_artifact, find_artifact
lazy from buildkit.execution.build_directory import BuildDirectory
lazy from buildkit.execution.checkout import check_out_sources
lazy from buildkit.execution.resources import choose_job_count
lazy from buildkit.runners.base import CommandSpec
lazy from buildkit.runners.network import list_network_mounts
lazy from buildkit.runners.process import CommandFailedError

_COMPILER_KILLED = re.compile(
    r"Killed signal terminated|unable to execute command: Killed|^Killed$|LLVM ERROR: out of memory"
)


@dataclass(frozen=True)
class BuildSettings:
    """What may change a build's speed, and never its output."""

    job_count: int | None = None
    # ccache's remote storage: the one reason for which a compile gets the network.
    remote_cache: str | None = None

    def choose_job_count(self, component: Component) -> int:
        return choose_job_count(component.resources.memory_per_job_gib, self.job_count)


class _PhaseHandler:
    def __init__(self, executor: Executor, settings: BuildSettings) -> None:
        self._executor = executor
        self._settings = settings

    def get_lock_path(self, action: Action[Component]) -> Path:
        return BuildDirectory.for_component(action.subject).path

    def _run_phase(self, component: Component, phase: str, job_count: int) -> None:
        if phase not in component.scripts:
            return
        directory, label = BuildDirectory.for_component(component), f"{component.name}: {phase}"
        print_status(f"{label} ({job_count} jobs)" if phase == "build" else label)
        argv = ["bash", "-c", component.scripts[phase], phase]
        command = CommandSpec(argv, directory.create_build_mounts(), {"JOBS": str(job_count)})
        if phase == "build" and self._settings.remote_cache:
            variables = command.variables | {"CCACHE_REMOTE_STORAGE": self._settings.remote_cache}
            mounts = [*command.mounts, *list_network_mounts()]
            command = replace(command, mounts=mounts, variables=variables, network=True)
        self._executor.run_command(label, component.environment, command, directory.get_log_path(phase))


class CompileHandler(_PhaseHandler):
    def has_output(self, action: Action[Component]) -> bool:
        """Its output is the build directory, which `package` consumes."""
        return False

    def run_action(self, action: Action[Component]) -> None:
        job_count = self._settings.choose_job_count(action.subject)
        while True:
            try:
                return self._configure_and_build(action.subject, job_count)
            except CommandFailedError as error:
                with error.log.open() as lines:
                    if job_count == 1 or not any(map(_COMPILER_KILLED.search, lines)):
                        raise
            job_count //= 2
            print_status(f"A compiler was killed, most likely for memory. Resuming with --jobs {job_count}.")

    def _configure_and_build(self, component: Component, job_count: int) -> None:
        directory = BuildDirectory.for_component(component)
        state = check_out_sources(component, self._executor.runner)
        with directory.record_phase(state, "configure"), directory.regenerate_outputs(state, "configure"):
            self._run_phase(component, "configure", job_count)
        with directory.record_phase(state, "build"):
            self._run_phase(component, "build", job_count)
        directory.reset_source_times(state)


class PackageHandler(_PhaseHandler):
    def has_output(self, action: Action[Component]) -> bool:
        return find_artifact(action.key) is not None

    def run_action(self, action: Action[Component]) -> None:
        component = action.subject
        directory = BuildDirectory.for_component(component)
        files.recreate_directory(directory.output_directory)
        with directory.record_phase(directory.load_state(), "package"):
            self._run_phase(component, "package", self._settings.choose_job_count(component))
        index = directory.load_index()
        assert index
        add_artifact(component, directory.output_directory, index.pruned_paths)
