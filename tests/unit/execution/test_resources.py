import math

import pytest

from buildkit.errors import MissingPrerequisiteError
from buildkit.execution.resources import GIB, choose_job_count, read_cgroup_limits

CGROUP_V2_FILES = {
    "a/cpu.max": "250000 100000",
    "a/memory.max": 8 * GIB,
    "a/memory.stat": f"anon {GIB}\nfile {5 * GIB}",
}
CGROUP_V1_FILES = {
    "cpu/a/cpu.cfs_quota_us": 250000,
    "cpu/a/cpu.cfs_period_us": 100000,
    "memory/a/memory.limit_in_bytes": 8 * GIB,
    "memory/a/memory.stat": f"total_rss {GIB}",
}


@pytest.mark.parametrize(
    ("cgroup_files", "membership", "expected"),
    [
        (
            {**CGROUP_V2_FILES, "a/b/cpu.max": "max 100000", "a/b/memory.max": "max"},
            "0::/a/b",
            (2.5, 7 * GIB),
        ),
        (CGROUP_V1_FILES, "2:cpu,cpuacct:/a/b\n1:memory:/a", (2.5, 7 * GIB)),
        ({"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, "1:cpu:/", (math.inf, math.inf)),
    ],
)
def test_the_lowest_limit_in_the_cgroup_hierarchy_applies(tmp_path, cgroup_files, membership, expected):
    for name, value in cgroup_files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert read_cgroup_limits(tmp_path, membership) == expected


def test_insufficient_memory_for_one_job_is_an_error_unless_the_job_count_is_given():
    with pytest.raises(MissingPrerequisiteError, match="one compiler needs"):
        choose_job_count(1e6, None)
    assert choose_job_count(1e6, 3) == 3
