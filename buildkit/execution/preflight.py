"""Before a build: says what will be built, and checks that the machine has the memory and the disk space."""

from collections.abc import Sequence

from buildkit.console import print_status
from buildkit.execution.build_directory import BuildDirectory
from buildkit.execution.context import BuildContext
from buildkit.execution.resources import GIB, require_disk_space
from buildkit.fetching.download import get_download_path
from buildkit.host.stack import find_host_stack
from buildkit.locations import get_cache_directory
from buildkit.planning.model import Component


def announce_build(context: BuildContext, components: Sequence[Component]) -> None:
    plan = context.plan
    archs, target_names = ", ".join(map(str, plan.archs)), [arch.target.name for arch in plan.archs]
    names = ", ".join(component.name for component in components)
    print_status(f"Building {names} for {archs}, in the {context.runner.name} runner.")
    print_status(f"  Stack {plan.selected_stack.variant}: {plan.stack.summary}")
    print_status(f"  The result runs on {plan.stack.runs_on}, and on any Linux through `buildkit run`.")
    host_stack = find_host_stack(context.catalog, context.request)
    if host_stack and host_stack.variant != plan.selected_stack.variant:
        print_status(f"  For the ROCm that this machine has: {context.format_host_command(host_stack)}")
    if plan.override:
        requested = ", ".join(map(str, plan.requested_archs))
        print_status(
            f"  {requested} runs {archs} code, with HSA_OVERRIDE_GFX_VERSION={plan.override}. `run` sets it."
        )
    for component in components:
        stack_entry = component.stack_entry
        if untested_names := [name for name in target_names if name not in stack_entry.built]:
            print_status(
                f"  {component.name}: never built for {', '.join(untested_names)} on this stack before."
            )
        if all(name in stack_entry.packaged for name in target_names):
            print_status(f"  {component.name}: the distribution's own package already serves {archs}.")
        for limit in stack_entry.limits:
            print_status(f"  {component.name}: {limit}")
    for arch in plan.requested_archs:
        for known_issue in arch.target.faults:
            print_status(f"  Known on {arch}: {known_issue}")


def require_resources(context: BuildContext, components: Sequence[Component]) -> None:
    context.settings.choose_job_count(max(components, key=lambda item: item.resources.memory_per_job_gib))
    missing_layers = {}
    for component in components:
        for environment in (component.environment, context.plan.check_environments[component.name]):
            for layer in reversed(environment.chain):
                if context.runner.has_layer(layer):
                    break
                if layer.locked:
                    missing_layers[tuple(layer.locked.files)] = layer.locked
    locked_files = (file for locked in missing_layers.values() for file in locked.files.values())
    download_bytes = sum(file.size for file in locked_files if not get_download_path(file.sha256).exists())
    build_bytes = GIB * sum(
        component.resources.disk_gib
        for component in components
        if not BuildDirectory.for_component(component).object_directory.is_dir()
    )
    layer_directory = context.runner.get_storage_directory() or get_cache_directory() / "layers"
    layer_bytes = sum(locked.installed_size for locked in missing_layers.values())
    require_disk_space({get_cache_directory(): download_bytes + build_bytes, layer_directory: layer_bytes})
