import os
import subprocess
import sys

import pytest

from tests.support.commands import REPOSITORY_ROOT

SKIPPED_MODULES = {
    "test_body.py": "import pytest\ndef test_tool(): pytest.skip('requires a tool')\n",
    "test_import.py": "import pytest\npytest.importorskip('no_such_module')\n",
}


@pytest.mark.parametrize(("ci_value", "expected"), [("true", "1 failed, 1 error"), ("", "2 skipped")])
def test_a_skip_is_a_failure_only_in_ci(tmp_path, ci_value, expected):
    for name, text in SKIPPED_MODULES.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "--continue-on-collection-errors"]
    variables = os.environ | {"CI": ci_value, "PYTHONPATH": str(REPOSITORY_ROOT)}
    assert (
        expected
        in subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True).stdout
    )
