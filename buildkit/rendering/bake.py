"""The (component, target) graph for `docker buildx bake`: a rendered Dockerfile for each target."""

import json
from collections.abc import Sequence
from typing import Any

from buildkit.planning.model import Plan
from buildkit.rendering import standalone
from buildkit.rendering.output import Rendering

ENTRY_POINT = "docker-bake.json"


def _format_target_name(*parts: str) -> str:
    return "-".join(parts).replace(".", "_")


def render_bake(plans: Sequence[Plan], remote_cache: str | None) -> Rendering:
    rendering: Rendering = {}
    targets: dict[str, Any] = {}
    groups = {}
    for plan in plans:
        context = plan.directory.name
        plan_rendering = standalone.render_standalone(plan, "dockerfile", remote_cache)
        rendering |= {f"{context}/{name}": content for name, content in plan_rendering.items()}
        plan_targets = {
            _format_target_name(component.name, context): {
                "context": context,
                "target": f"dist-{component.name}",
                "output": [f"type=local,dest=dist/{plan.directory}"],
            }
            for component in plan.exported
        }
        targets |= plan_targets
        groups[_format_target_name(context)] = {"targets": list(plan_targets)}
    graph = {"group": {"default": {"targets": list(targets)}, **groups}, "target": targets}
    return rendering | {ENTRY_POINT: json.dumps(graph, indent=2) + "\n"}
