"""ccache gives hits for the same inputs, and never a stale object."""

import re

import pytest

from tests.support.servers import start_redis

# It copies the toolchain, so that a test can modify it at the same paths.
COMPILE_SCRIPT = """
  mkdir /tmp/bin; ln -s "$HIP_CLANG_PATH"/* /tmp/bin; cp -rL "$HIP_DEVICE_LIB_PATH" /tmp/bitcode
  cp --remove-destination "$(realpath "$HIP_CLANG_PATH/clang")" /tmp/bin/clang
  %(change)s
  sed 's|^export HIP_DEVICE_LIB_PATH=.*|export HIP_DEVICE_LIB_PATH=/tmp/bitcode|
       s|"$HIP_CLANG_PATH/clang"|/tmp/bin/clang|g; /^($/,$d' "$PHASES/build.sh" > /tmp/header
  source /tmp/header
  fingerprint_step shell
  count_hits() {
    ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ {sum += $2} END {print sum}'
  }
  earlier_hits=$(count_hits)
  ccache hipcc --offload-arch=%(arch)s -MD -MF /tmp/scale.d -c scale.cpp -o /tmp/scale.o
  echo "hits: $(( $(count_hits) - earlier_hits ))"
"""


def test_another_target_compiler_device_library_or_hipcc_variable_is_a_miss(workspace):
    def count_hits(arch="gfx803", change=""):
        script = COMPILE_SCRIPT % {"arch": arch, "change": change}
        result = workspace.run_buildkit("shell", "--arch", "gfx803", "tiny", "--", "bash", "-euc", script)
        return int(re.search(r"hits: (\d+)", result.stdout)[1])

    assert (count_hits(), count_hits()) == (0, 1)
    assert count_hits(arch="gfx900") == 0
    assert count_hits(change="echo >> /tmp/bin/clang") == 0
    assert count_hits(change="cp /tmp/bitcode/oclc_isa_version_90{0,6}.bc") == 0
    assert count_hits(change="export HIPCC_COMPILE_FLAGS_APPEND=-O0") == 0


@pytest.mark.slow
def test_a_second_workspace_gets_hip_objects_from_the_remote_cache(create_workspace, built_workspace):
    with start_redis() as (url, read_counter):
        create_workspace().build_tiny("--remote-cache", url)
        assert read_counter("keyspace_hits") == 0
        second_workspace = create_workspace()
        second_workspace.build_tiny("--remote-cache", url)
        # A manifest and a result for each of the two source files.
        assert read_counter("keyspace_hits") == 4
    assert second_workspace.read_packages() == built_workspace.read_packages()
