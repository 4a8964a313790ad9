"""A directory that builds a plan without buildkit: with a Dockerfile, or with a script."""

from pathlib import Path
from shlex import join, quote

import jinja2

from buildkit.catalog.lock import LockedFiles, LockedSource
from buildkit.catalog.source import is_url, strip_credentials
from buildkit.errors import InvalidInputError
from buildkit.locations import DATA_DIRECTORY, SCRIPTS_DIRECTORY
from buildkit.planning.model import Component, Layer, Plan, PlannedSource
from buildkit.rendering.output import Rendering

ENTRY_POINTS = {"dockerfile": "Dockerfile", "script": "build.sh"}
_TOOLS = ("fetch.sh", "install.sh", "in-prefix.sh", "phase.sh", "require-packages.sh")


def _format_file_list(locked: LockedFiles) -> str:
    lines = [" ".join(("snapshots", *locked.snapshots))]
    return "\n".join(lines + [f"{file.sha256} {file.file}" for file in locked.files.values()]) + "\n"


def _get_list_path(layer: Layer) -> str:
    return f"packages/{layer.name.replace('/', '-')}.txt"


def _render_fetch_command(component: str, planned: PlannedSource, rendering: Rendering) -> str:
    """The source's line in fetch.sh. What that line reads is added to the rendering."""
    source, locked = planned.source, planned.locked or LockedSource(asked="")
    source_path = f"sources/{planned.name}"
    if source.git:
        submodules = "with-submodules" if source.submodules else "without-submodules"
        url = strip_credentials(source.git)
        return join(["fetch_git", planned.name, url, source.tag or "", locked.commit or "", submodules])
    if source.archive and is_url(source.archive):
        return join(["fetch_archive", planned.name, strip_credentials(source.archive), locked.sha256 or ""])
    if local_path := source.folder or source.archive:
        rendering[f"{component}/{source_path}" + ("" if source.folder else "/archive")] = Path(local_path)
        return join(["fetch_directory", planned.name, source_path])
    if not locked.files:
        raise InvalidInputError(f"{source.request} is not locked", "Run `buildkit lock` first.")
    rendering[f"{component}/{source_path}.txt"] = _format_file_list(locked)
    return f'fetch_locked {quote(source_path + ".txt")} "$FETCHED"/{planned.name}'


def _render_component(component: Component) -> Rendering:
    name = component.name
    rendering: Rendering = {f"{name}/{phase}.sh": text for phase, text in component.scripts.items()}
    rendering |= {f"{name}/patches/{patch}": content for patch, content in component.patches.items()}
    rendering |= {f"{name}/helpers/{helper}": content for helper, content in component.helpers.items()}
    lines = [
        "#!/bin/bash",
        "set -euo pipefail",
        'cd "$(dirname "$0")"',
        "# shellcheck source=/dev/null",
        ". ../tools/fetch.sh",
    ]
    lines += [_render_fetch_command(name, source, rendering) for source in component.sources]
    return rendering | {f"{name}/fetch.sh": "\n".join(lines) + "\n"}


def _get_base_image(plan: Plan) -> str:
    locked = plan.layers[0].locked
    if locked and locked.image and "@" in locked.image:
        return locked.image
    return plan.stack.image or f"debian:{plan.stack.suites[0]}"


def render_standalone(plan: Plan, format_name: str, remote_cache: str | None = None) -> Rendering:
    for source in plan.sources:
        if format_name == "dockerfile" and source.source.git and not is_url(source.source.git):
            raise InvalidInputError(
                f"a Dockerfile cannot reach the repository at {source.source.git}",
                f"Give a URL or a checkout with --source {source.name}=..., or use --format script.",
            )
    chains = (component.environment.chain for component in plan.components)
    layers = list(dict.fromkeys(layer for chain in chains for layer in chain if not layer.artifacts))
    if image := plan.stack.image:
        del layers[0]
    # An image's own sources drop old versions, so its packages are requested by name.
    installer = "install-named.sh" if image else "install-locked.sh"
    rendering: Rendering = {f"tools/{name}": SCRIPTS_DIRECTORY / name for name in (*_TOOLS, installer)}
    for layer in layers:
        names = "".join(f"{request}\n" for request in layer.requests)
        rendering[_get_list_path(layer)] = (
            _format_file_list(layer.locked) if layer.locked and not image else names
        )
    for component in plan.components:
        rendering |= _render_component(component)

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DATA_DIRECTORY / "dockerfiles"),
        undefined=jinja2.StrictUndefined,
        comment_start_string="{##",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"words": join, "list_name": _get_list_path}
    for name in (ENTRY_POINTS[format_name], "README.txt"):
        rendering[name] = templates.get_template(f"{name}.j2").render(
            remote_cache=remote_cache and quote(strip_credentials(remote_cache)),
            plan=plan,
            base=_get_base_image(plan),
            installer=installer,
            layers=layers,
            format=format_name,
        )
    return rendering
