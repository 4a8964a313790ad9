"""Every shipped recipe, stack and target, planned and rendered."""

import re
import sys
from dataclasses import replace
from itertools import product

import pytest

from buildkit.catalog.catalog import Catalog
from buildkit.catalog.target import Arch
from buildkit.errors import InvalidInputError
from buildkit.planning.model import Request
from buildkit.planning.planner import make_plan
from buildkit.planning.support import get_support_status
from buildkit.rendering import standalone
from tests.support.commands import REPOSITORY_ROOT, run_checked

AUDITED_MAIN = """
import sys

def reject_event(event, _):
    assert not event.startswith(("socket.", "subprocess.", "os.exec", "os.system")), event

sys.addaudithook(reject_event)
from buildkit.cli import main
main()
"""


@pytest.mark.parametrize("stack", Catalog().stacks, ids=lambda stack: stack.name)
def test_each_combination_passes_shellcheck_or_is_refused_as_the_support_table_says(stack, tmp_path):
    catalog, scripts = Catalog(), {}
    for name, target in product(catalog.component_names, catalog.targets.values()):
        request = Request((name,), (Arch(target),), stack.name)
        if get_support_status(catalog, stack.value, name, target) == "refused":
            with pytest.raises(InvalidInputError, match="does not provide") as error_info:
                make_plan(catalog, request)
            if catalog.is_provided(name, target):
                suggested_stack = re.fullmatch(r"--stack (\S+) does\.", error_info.value.hint)[1]
                make_plan(catalog, replace(request, stack=suggested_stack))
            continue
        rendered_files = standalone.render_standalone(make_plan(catalog, request), "script")
        assert f"{name}/package.sh" in rendered_files
        for path, content in rendered_files.items():
            if path.endswith(".sh"):
                text = content if isinstance(content, str) else content.read_text()
                # Scripts that differ only in a target's name or wave size are checked once.
                scripts[re.sub(r"gfx\w+|SIZES=\d+", "", text)] = text
    for index, text in enumerate(scripts.values()):
        (tmp_path / f"{index}.sh").write_text(text)
    run_checked("shellcheck", *tmp_path.iterdir())


def test_the_repositorys_own_scripts_pass_shellcheck():
    run_checked("shellcheck", REPOSITORY_ROOT / ".ci/run", *REPOSITORY_ROOT.glob("scripts/*"))


def test_planning_and_rendering_open_no_socket_and_start_no_process(tmp_path):
    request = ["--arch", "gfx803", "pytorch"]
    for args in (["list"], ["plan", *request], ["render", *request, "--format=script", f"--out={tmp_path}"]):
        run_checked(sys.executable, "-c", AUDITED_MAIN, *args)
