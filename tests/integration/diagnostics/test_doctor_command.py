"""`buildkit doctor --rocminfo`."""

import json

import pytest

from tests.support.commands import run_buildkit

ROCMINFO = """\
HSA Agents
Agent 1
  Name:                    AMD Ryzen 5 3600
  Device Type:             CPU
  Chip ID:                 0(0x0)
Agent 2
  Name:                    gfx1030
  Marketing Name:          AMD Radeon RX 5700 XT
  Vendor Name:             AMD
  Node:                    1
  Chip ID:                 29471(0x731f)
      Name:                    amdgcn-amd-amdhsa--gfx1030
      Name:                    amdgcn-amd-amdhsa--gfx10-3-generic
"""


def run_doctor(text, *args, status):
    result = run_buildkit("doctor", "--rocminfo", "-", "--json", *args, input=text, status=status)
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    "text",
    [ROCMINFO, " ".join(ROCMINFO.split()), "> " + ROCMINFO.replace("\n", "\r\n> ").replace(" ", "\u00a0")],
    ids=["saved", "one line", "quoted"],
)
def test_chip_id_identifies_the_gpu_despite_an_override(text):
    report = run_doctor(text, status=1)
    assert [(gpu["target"], gpu["name"]) for gpu in report["gpus"]] == [("gfx1010", "AMD Radeon RX 5700 XT")]
    assert report["findings"][0]["id"] == "override-unsafe"


def test_reads_rocminfo_without_indentation(tmp_path):
    text = ROCMINFO.replace("gfx1030", "gfx1032").replace("5700 XT", "6600")
    lines = text.replace("29471(0x731f)", "29695(0x73ff)").splitlines()
    path = tmp_path / "rocminfo.txt"
    path.write_text("".join(f"{' '.join(line.split())}\n" for line in lines))
    output = run_buildkit("doctor", "--rocminfo", path).stdout
    assert output.startswith("AMD Radeon RX 6600 (gfx1032)")
    assert "export HSA_OVERRIDE_GFX_VERSION=10.3.0" in output
    assert "Not checked" in output


@pytest.mark.parametrize(
    ("text", "finding_id"),
    [
        (ROCMINFO.partition("Agent 2")[0], "no-card"),
        ("Unable to open /dev/kfd read-write: Permission denied", "kfd-permission"),
    ],
)
def test_reports_rocminfo_without_a_gpu(text, finding_id):
    report = run_doctor(text, status=3)
    assert (report["gpus"], report["findings"][0]["id"]) == ([], finding_id)


def test_accepts_a_user_defined_target(tmp_path):
    row = "{name: gfx1037, chip: Custom, wave-size: 32, runs-code-of: gfx1030}"
    (tmp_path / "targets.yaml").write_text(f"format: 1\ntargets: [{row}]\n")
    (gpu,) = run_doctor("Name: gfx1037", "--recipes", tmp_path, status=0)["gpus"]
    assert gpu["route"]["kind"] == "override"


@pytest.mark.parametrize(
    ("text", "args", "message"),
    [
        ("hello", (), "lists no agents"),
        (ROCMINFO, ("--python", "/no/python"), "neither a program"),
        (ROCMINFO, ("--python", "true"), "is not a working Python"),
    ],
)
def test_rejects_invalid_input(text, args, message):
    assert message in run_buildkit("doctor", "--rocminfo", "-", *args, input=text, status=2).stderr
