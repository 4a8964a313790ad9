"""The rocBLAS and ONNX Runtime suites, and how the driver selects a GPU."""

import pytest

from tests.support.commands import run_checked


def test_rocblas_receives_its_matrices_as_blas_defines_them(run_driver, get_stub_gpu_variables):
    env = get_stub_gpu_variables("gfx900:xnack-") | {"HSA_OVERRIDE_GFX_VERSION": "9.0.0", "AMD_TOKEN": "x"}
    arguments = ("--arch=gfx900", "--case=small", "--case=fp64 batched")
    report, _ = run_driver("rocblas", *arguments, device="gpu", env=env)
    assert (report["status"], report["reason"]) == ("passed", "6 passed")
    assert report["card"]["target"] == "gfx900:xnack-"
    assert report["overrides"]["HSA_OVERRIDE_GFX_VERSION"] == "9.0.0"
    assert "AMD_TOKEN" not in report["overrides"]


def test_the_gpu_of_the_built_target_is_tested(run_driver, get_stub_gpu_variables):
    env = get_stub_gpu_variables("gfx1036", "gfx803")
    arguments = ("--arch=gfx803", "--case=fp32 small", "--case=fp32 batched")
    report, cases = run_driver("rocblas", *arguments, device="gpu", env=env)
    assert report["card"]["index"] == 1
    assert cases["gemm fp32 small"]["status"] == "passed"
    assert cases["gemm fp32 batched"]["fault"] == "wrong numbers"
    assert {line.split()[0] for line in cases["gemm fp32 batched"]["output"].splitlines()} == {"2x768x768x64"}


@pytest.mark.parametrize(
    ("targets", "arguments", "reason"),
    [
        ((), (), "/dev/kfd"),
        (("gfx1100",), ("--arch=gfx803",), "built for gfx803, but this machine has gfx1100"),
        (("gfx906:xnack+",), ("--arch=gfx906:xnack-",), "but this machine has gfx906:xnack+"),
        (("gfx803",), ("--unsupported=librocblas.so.4=a=b; $(c)",), "needs librocblas.so.4: a=b; $(c)"),
    ],
)
def test_a_suite_that_computed_nothing_on_a_gpu_is_not_run(
    run_driver, get_stub_gpu_variables, targets, arguments, reason
):
    report, _ = run_driver("rocblas", *arguments, device="gpu", env=get_stub_gpu_variables(*targets))
    assert report["status"] == "not run"
    assert reason in report["reason"]


def test_an_unresolved_symbol_fails_the_load(run_driver, tmp_path):
    source = "void absent(void); void unused(void) { absent(); }"
    run_checked("gcc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "librocblas.so.0", input=source)
    report, _ = run_driver("rocblas", env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert (report["status"], report["installed"]) == ("failed", True)
    assert "undefined symbol: absent" in report["reason"]


def test_a_crash_on_import_is_a_result(run_driver, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(
        "import os\nos.write(2, b'hipErrorNoBinaryForGpu\\n')\nos.abort()"
    )
    report, cases = run_driver("onnxruntime")
    assert cases["load"]["fault"] == "abort"
    assert "hipErrorNoBinaryForGpu" in report["reason"]


def test_onnxruntime_matches_the_reference_on_the_cpu(run_driver):
    report, _ = run_driver("onnxruntime")
    assert (report["status"], report["reason"]) == ("passed", "3 passed")


def test_onnxruntime_without_a_gpu_provider_fails(run_driver):
    _, cases = run_driver("onnxruntime", device="gpu")
    assert cases["card"]["fault"] == "CPU only"


def test_onnxruntime_falling_back_to_the_cpu_fails(run_driver, get_stub_gpu_variables):
    code = "import onnxruntime\nonnxruntime.get_available_providers = lambda: ['MIGraphXExecutionProvider']"
    _, cases = run_driver(
        "onnxruntime", device="gpu", injected_code=code, env=get_stub_gpu_variables("gfx1103")
    )
    assert cases["argmax"]["reason"] == "ArgMax did not run on MIGraphXExecutionProvider"
    assert cases["convolution network"]["fault"] == "CPU fallback"
