"""`doctor` on Debian's ROCm libraries."""

import pytest

from tests.support.fake_host import RX_580, RX_6600, FakeHost, get_finding


@pytest.mark.slow
def test_debian_rocblas_is_rejected_on_gfx803_and_accepted_on_gfx1032_with_an_override(
    get_toolchain_rootfs, tmp_path
):
    environment = {
        "LD_LIBRARY_PATH": str(get_toolchain_rootfs("debian-rocm-6.4") / "usr/lib/x86_64-linux-gnu")
    }
    gfx803_report = FakeHost(tmp_path / "a", RX_580).run_doctor(**environment)
    assert "assembly GEMM kernels" in get_finding(gfx803_report, "library-lacks-code").cause
    gfx1032_report = FakeHost(tmp_path / "b", RX_6600).run_doctor(
        HSA_OVERRIDE_GFX_VERSION="10.3.0", **environment
    )
    assert "gfx1030 code" in get_finding(gfx1032_report, "library-has-code").cause
