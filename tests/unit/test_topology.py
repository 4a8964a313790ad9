"""The simulator's topology files and variables."""

import pytest

from buildkit.catalog.target import Arch, load_targets
from buildkit.errors import InvalidInputError
from buildkit.simulator.launch import build_simulator_variables, is_simulated
from buildkit.simulator.topology import write_topology

TARGETS = load_targets()


def write_nodes(directory, *target_names):
    """Returns the directory of nodes, by the path that tools other than ROCr use."""
    write_topology(directory, [Arch(TARGETS[name]) for name in target_names])
    return directory / "sys/class/kfd/kfd/topology/nodes"


def read_properties(directory):
    lines = (directory / "properties").read_text().splitlines()
    return {name: int(value) for name, value in map(str.split, lines)}


def test_gfx803_is_an_rx_580(tmp_path):
    properties = read_properties(write_nodes(tmp_path, "gfx803") / "1")
    assert (properties["vendor_id"], properties["device_id"]) == (0x1002, 0x67DF)
    assert properties["simd_count"] // properties["simd_per_cu"] == 36


def test_nodes_follow_the_order_of_the_archs(tmp_path):
    nodes = write_nodes(tmp_path, "gfx1036", "gfx90c", "gfx803", "gfx803")
    gpus = [read_properties(nodes / name) for name in "1234"]
    assert [gpu["gfx_target_version"] for gpu in gpus] == [100306, 90012, 80003, 80003]
    assert [gpu["wave_front_size"] for gpu in gpus] == [32, 64, 64, 64]
    assert len({gpu["location_id"] for gpu in gpus}) == 4
    assert len({(nodes / name / "gpu_id").read_text() for name in "01234"}) == 5


def test_only_an_integrated_gpu_has_host_visible_memory(tmp_path):
    nodes = write_nodes(tmp_path, "gfx803", "gfx1036")
    assert [read_properties(link)["node_to"] for link in (nodes / "0/io_links").iterdir()] == [2]
    assert [read_properties(nodes / name / "mem_banks/0")["heap_type"] for name in "12"] == [2, 1]


def test_every_target_has_a_consistent_node(tmp_path):
    nodes = write_nodes(tmp_path, *TARGETS)
    records = [line.split() for line in (tmp_path / "gpus").read_text().splitlines()]
    assert [record[0] for record in records] == list(TARGETS)
    for node_index, (_, gpu_id, render_minor, device_id, *_) in enumerate(records, start=1):
        node = nodes / str(node_index)
        properties = read_properties(node)
        assert (node / "gpu_id").read_text() == f"{gpu_id}\n"
        assert (properties["drm_render_minor"], properties["device_id"]) == (
            int(render_minor),
            int(device_id),
        )
        assert (tmp_path / f"dev/dri/renderD{render_minor}").exists()
        for name in ("mem_banks", "caches", "io_links"):
            assert len(list((node / name).iterdir())) == properties[f"{name}_count"]


def test_unknown_generation_is_refused(tmp_path):
    target = TARGETS["gfx803"].model_copy(update={"name": "gfx701"})
    with pytest.raises(InvalidInputError, match="gfx701"):
        write_topology(tmp_path, [Arch(target)])


def test_only_gfx803_executes():
    assert [name for name, target in TARGETS.items() if is_simulated(target)] == ["gfx803"]


@pytest.mark.parametrize("library_path", ["/a b/library.so", "/a:b/library.so"])
def test_path_that_ld_preload_would_split_is_refused(library_path):
    with pytest.raises(InvalidInputError, match="LD_PRELOAD"):
        build_simulator_variables(library_path, "/topology")
