"""Each failure rule reports its cause, and the fix for the GPU in the log."""

import io
from pathlib import Path

import pytest
import yaml

from buildkit.diagnostics.explain import explain_file, explain_stream
from buildkit.diagnostics.rules import RuleDatabase

EXAMPLES = yaml.safe_load((Path(__file__).parent / "examples.yaml").read_text(encoding="utf-8"))
LOG_DIRECTORY = Path(__file__).parent / "logs"
RULE_DATABASE = RuleDatabase()

# Publicly reported failures: the expected rule id, and a substring of its fix. Each log was composed around
# the program's error message, and the causes are model-labelled.
REPORTED_FAILURES = {
    "build-ck-unknown-arch": ("ck-lacks-target", "gfx90c"),
    "build-cmake4-policy": ("cmake-4", "cmake<4"),
    "build-device-libs-missing": ("device-libs", "rocm-device-libs"),
    "build-disk-full-tensile": ("disk-full", "TMPDIR"),
    "build-dpkg-custom-rocblas": ("local-rocm-package", "hold rocblas"),
    "build-hipblaslt-no-logic": ("hipblaslt-no-logic", "gfx90a"),
    "build-migraphx-no-gpu-targets": ("migraphx-no-targets", "-DGPU_TARGETS="),
    "build-oom-cc1plus": ("out-of-memory", "MAX_JOBS"),
    "build-ort-eigen-hash": ("eigen-hash", "deps.txt"),
    "build-ort-rocm-ep-removed": ("ort-rocm-provider-removed", "--use_migraphx"),
    "build-system-clang-invalid-target": ("compiler-lacks-target", "/opt/rocm/llvm/bin"),
    "build-tensile-arch-unlisted": ("tensile-lacks-target", "AsmCaps"),
    "build-tensile-ensurepip": ("no-venv", "python3-venv"),
    "build-tensile-old-pip": ("tensile-old-pip", "Upgrade pip"),
    "run-gfx1103-mes-hang": ("mes-hang", "kernel"),
    "run-gfx1103-winograd-isa": ("winograd-fury", "fp32"),
    "run-gfx803-kernel-segfault": ("bad-kernel", "6.14"),
    "run-gfx803-nan-loss": ("faulty-assembly-gemm", "r9nano"),
    "run-gfx803-pre-vega-off": ("pre-vega-hidden", "ROC_ENABLE_PRE_VEGA=1"),
    "run-gfx803-rocm7-runtime": ("runtime-drops-card", "ROCm 6.4"),
    "run-igpu-picked-first": ("integrated-gpu-picked", "VISIBLE_DEVICES"),
    "run-invalid-device-function-gfx1010": ("no-code-for-target", "gfx1010"),
    "run-miopen-perfdb-warning": ("miopen-perf-db", "Ignore it"),
    "run-module-not-initialized": ("module-not-initialized", "build --arch gfx1103 migraphx"),
    "run-override-rdna1-fault": ("override-unsafe", "built for gfx1010"),
    "run-pcie-atomics": ("pcie-atomics", "slot"),
    "run-tensile-lazy-gfx1010": ("tensile-index-not-written", "LAZY_LIBRARY_LOADING=OFF"),
    "run-tensile-partial-copy-gfx900": ("tensile-partial-copy", "single build"),
}


def explain_log(text, arch=None):
    return explain_stream(io.BytesIO(text.encode()), RULE_DATABASE.targets.get(arch), RULE_DATABASE)


def list_finding_ids(text, arch=None):
    return [finding.id for finding in explain_log(text, arch).findings]


def test_every_rule_has_an_example():
    assert {definition.rule.id for definition in RULE_DATABASE.rule_definitions} == set(EXAMPLES)


@pytest.mark.parametrize("rule_id", EXAMPLES)
def test_rule_ranks_first_for_its_example(rule_id):
    assert list_finding_ids(EXAMPLES[rule_id])[:1] == [rule_id]


@pytest.mark.parametrize("case", REPORTED_FAILURES)
def test_reported_failure_matches_the_expected_rule(case):
    log = LOG_DIRECTORY / f"{case}.log"
    (finding,) = explain_file(log).findings
    rule_id, expected_advice = REPORTED_FAILURES[case]
    assert finding.id == rule_id
    assert expected_advice in finding.fix
    assert finding.line in log.read_text().splitlines()[finding.line_number - 1]


def test_output_of_successful_builds_has_no_errors():
    result = explain_log(
        "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)\n"
        "-- Performing Test HAS_WERROR_FORMAT - Failed\n"
        "CMake Warning at cmake/public/LoadHIP.cmake:9 (find_package):\n"
        '  Could not find a package configuration file provided by "rccl" with any of\n'
        "fatal: not a git repository (or any of the parent directories): .git\n"
        "Setting up libgpg-error0:amd64 (1.51-4) ...\n"
        "[7/9] c++ -Werror=return-type -Wno-error=unused -c error.cpp\n"
        "a.hpp:67:44: warning: 'iterator' is deprecated [-Wdeprecated-declarations]\n"
        '   68 |     throw std::runtime_error("error: bad");\n'
        "--   USE_ROCM              : OFF\n"
    )
    assert (result.findings, result.first_error) == ([], None)


def test_fix_depends_on_the_gpu():
    def get_fix(arch):
        return explain_log("RuntimeError: HIP error: invalid device function", arch).findings[0].fix

    assert "buildkit build --arch gfx803 pytorch" in get_fix("gfx803")
    assert "below ROCm 7" in get_fix("gfx803")
    assert "HSA_OVERRIDE_GFX_VERSION=10.3.0" in get_fix("gfx1032")
    assert "10.3.0" not in get_fix("gfx1010")
    assert "buildkit doctor" in get_fix(None)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("RX 6600\nloss: nan", []),
        ("HSA_OVERRIDE_GFX_VERSION=10.3.0\nRX 5700 XT\nKeyError: 'model'", []),
        (f"make GPU_TARGETS=gfx906 llama\n{EXAMPLES['tensile-no-index']}", ["tensile-no-index"]),
        ("$ uname -r\n6.12.21\nRX 580\nSegmentation fault", []),
        ("$ uname -r\n6.13.7\nRX 6800\nSegmentation fault", []),
        ("HSA_OVERRIDE_GFX_VERSION=10.3.0\nRX 6600\nMemory access fault by GPU node-1", ["memory-fault"]),
        ("HSA_OVERRIDE_GFX_VERSION=10.3.0\nunset HSA_OVERRIDE_GFX_VERSION\nRX 5700 XT", []),
        ("rocBLAS error: Cannot read TensileLibrary.dat: x for GPU arch : gfx1036", ["tensile-no-index"]),
        ("ROC_ENABLE_PRE_VEGA=1 +rocm5.2 RX 580\nNo HIP GPUs are available", ["no-gpu-seen"]),
    ],
)
def test_rule_does_not_match_without_its_conditions(log, expected):
    assert list_finding_ids(log) == expected


def test_harmless_warning_is_not_the_cause_of_an_unknown_failure():
    result = explain_log(f"{EXAMPLES['miopen-perf-db']}\nValueError: unrecognised failure\n")
    assert result.findings == []
    assert [finding.id for finding in result.asides] == ["miopen-perf-db"]
    assert (result.first_error, result.first_error_line) == ("ValueError: unrecognised failure", 2)
