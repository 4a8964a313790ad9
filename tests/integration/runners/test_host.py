import subprocess

from buildkit.planning.model import Layer
from buildkit.runners import open_runner
from buildkit.runners.base import CommandSpec, Mount


def test_command_sees_host_paths_and_keeps_its_output_and_status(tmp_path):
    command = CommandSpec(
        ["bash", "-c", 'pwd; echo "$DATA"; exit 7'],
        [Mount(tmp_path, "/data", variable="DATA")],
        working_directory="/data",
    )
    with open_runner("host").open_command(Layer("base", None), command) as argv:
        process = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (process.returncode, process.stdout, process.stderr) == (7, f"{tmp_path}\n" * 2, "")
