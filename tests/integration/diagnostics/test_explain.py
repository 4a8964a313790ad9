"""`explain` on the output of real tools, and as a command."""

import io
import json
import subprocess

import pytest

from buildkit.diagnostics.explain import explain_stream
from tests.support.commands import run_buildkit
from tests.support.fake_host import RULE_DATABASE
from tests.support.rootfs import run_in_rootfs


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "echo 'int f() { return undeclared; }' >a.hip; hipcc --offload-arch=gfx803 -c a.hip",
            "identifier 'undeclared'",
        ),
        ("echo 'int g(); int main() { return g(); }' >a.c; gcc a.c", "undefined reference to `g'"),
        ("echo 'message(FATAL_ERROR \"custom failure\")' >a.cmake; cmake -P a.cmake", "\n  custom failure"),
        ("python3 -c 'import json; json.loads(\"{\")'", "\njson.decoder.JSONDecodeError: Expecting"),
        ("echo a >a; echo b >b; diff -u a b >p; echo c >a; patch a p", "Hunk #1 FAILED"),
        ("printf 'rule r\\n command = echo invalid; false\\nbuild o: r\\n' >build.ninja; ninja", "\ninvalid"),
    ],
)
def test_finds_the_first_error_of_a_real_tool(get_toolchain_rootfs, tmp_path, script, expected):
    log = run_in_rootfs(
        get_toolchain_rootfs("debian-13"), f"echo start; (set +e; {script}) 2>&1 || seq 100", tmp_path
    )
    assert expected in explain_stream(io.BytesIO(log.encode()), None, RULE_DATABASE).first_error


def test_reads_standard_input_and_prints_json():
    log = "CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):\n  Could NOT find SQLite3\n"
    (finding,) = json.loads(run_buildkit("explain", "-", "--json", input=log).stdout)["findings"]
    assert finding["severity"] == "error"
    assert "SQLite3" in finding["cause"]
    assert finding["fix"]


def test_unknown_failure_prints_its_first_error():
    output = run_buildkit("explain", "-", input="ok\na.c:1:1: error: invalid\n", status=1).stdout
    assert "cause unknown" in output
    assert "line 2:\n  a.c:1:1: error: invalid" in output


def test_arch_option_selects_the_advice():
    log = "RuntimeError: HIP error: invalid device function"
    assert "--arch gfx803 pytorch" in run_buildkit("explain", "-", "--arch", "RX 580", input=log).stdout


def test_empty_log_has_no_cause():
    assert "no error" in run_buildkit("explain", "-", stdin=subprocess.DEVNULL, status=1).stdout


def test_missing_log_is_invalid_input(tmp_path):
    assert "No such file" in run_buildkit("explain", tmp_path / "log", status=2).stderr


def explain_with_rule(recipe_directory, rule, status):
    (recipe_directory / "failures.yaml").write_text(f"format: 1\nfailures:\n  - {rule}\n")
    return run_buildkit(
        "explain", "-", "--recipes", recipe_directory, input="No space left on device {{7*7}}", status=status
    )


def test_user_rule_replaces_the_built_in_rule_and_log_text_is_not_evaluated(tmp_path):
    rule = "{id: disk-full, match: 'device (?P<suffix>.+)', cause: 'Custom: ${{ suffix }}', fix: Retry.}"
    output = explain_with_rule(tmp_path, rule, 0).stdout
    assert "Custom: {{7*7}}" in output
    assert "disk is full" not in output


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("match: '(', cause: a", "not a pattern"),
        ("match: 'x*', cause: a", "matches every line"),
        ("match: space, cause: '${{ nothing }}'", "'nothing' is undefined"),
        ("match: space, cause: a, when: '1 +'", "when: "),
        ("match: space, cause: a, replaces: disk-ful", "Did you mean disk-full?"),
    ],
)
def test_invalid_rule_is_reported_with_its_line_number(tmp_path, keys, message):
    error_output = explain_with_rule(tmp_path, f"{{id: custom, fix: b, {keys}}}", 2).stderr
    assert "failures.yaml:3" in error_output
    assert message in error_output
