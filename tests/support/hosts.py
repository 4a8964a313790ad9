"""Other hosts for buildkit to run on: a real Debian 13, and an unprivileged account."""

import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from buildkit import files
from tests.support.commands import REPOSITORY_ROOT, run_checked, run_git
from tests.support.rootfs import build_bubblewrap_command
from tests.support.workspace import Workspace, replace_text
lazy from buildkit.runners.network import get_network_variables, list_network_mounts

UNPRIVILEGED_UID = 4803
_DROP_PRIVILEGES = ["setpriv", f"--reuid={UNPRIVILEGED_UID}", f"--regid={UNPRIVILEGED_UID}", "--clear-groups"]


def build_release(output_directory):
    """Commits the working tree to a new repository and builds its wheel. Returns both paths."""
    repository = output_directory / "clone"
    for name in run_git(
        REPOSITORY_ROOT, "ls-files", "--cached", "--others", "--exclude-standard"
    ).splitlines():
        if (REPOSITORY_ROOT / name).exists():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY_ROOT / name, repository / name)
    run_git(repository, "init", "--quiet")
    run_git(repository, "add", ".")
    run_git(repository, "commit", "--quiet", "--message=Release")
    run_checked(
        sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", output_directory, repository
    )
    return repository, next(output_directory.glob("*.whl"))


def copy_python(output_directory):
    """Copies the running interpreter, which Debian 13 does not package, and returns the copy's path."""
    shutil.copytree(sys.base_prefix, output_directory, symlinks=True)
    return output_directory / f"bin/python{sys.version_info.major}.{sys.version_info.minor}"


class Debian13Host:
    """The stack's toolchain as the host system, with git, and with buildkit installed from its wheel."""

    def __init__(self, workspace, wheel_path):
        replace_text(
            workspace.recipe_path, "variables:\n  CXX", "packages:\n  build: [git]\nvariables:\n  CXX"
        )
        workspace.run_buildkit("shell", "--arch", "gfx803", "tiny", "--", "true")
        (self.rootfs,) = (
            path for path in workspace.cache_directory.glob("layers/*/") if not path.is_symlink()
        )
        for mount in list_network_mounts():
            shutil.copyfile(mount.source, self.rootfs / mount.target[1:])
        self.installation = workspace.root / "installation"
        python_name = copy_python(self.installation / "python").name
        script = f'/opt/python/bin/{python_name} -m venv /opt/venv && /opt/venv/bin/pip install --quiet "$0"'
        prefix = build_bubblewrap_command(self.rootfs, {self.installation: "/opt"}, {wheel_path: wheel_path})
        variables = {"PATH": os.environ["PATH"], **get_network_variables()}
        run_checked(*prefix, "bash", "-c", script, wheel_path, env=variables)

    def build_command_prefix(self, workspace):
        return build_bubblewrap_command(
            self.rootfs, {workspace.root: workspace.root}, {self.installation: "/opt"}
        )

    def attach_workspace(self, workspace):
        """Makes `workspace` run its commands on this host."""
        workspace.program = [*self.build_command_prefix(workspace), "/opt/venv/bin/buildkit"]
        return workspace


@contextmanager
def create_unprivileged_workspace(wheel_path, **options):
    """Yields a workspace whose commands run without root, on a buildkit that its user installed."""
    root = Path(tempfile.mkdtemp(dir="/var/tmp", prefix="unprivileged."))
    try:
        workspace = Workspace(root, share_layers=False, **options)
        (workspace.cache_directory / "downloads").unlink()
        python_path = copy_python(root / "python")
        wheel_path = shutil.copy(wheel_path, root)
        run_checked("chown", "--recursive", f"{UNPRIVILEGED_UID}:{UNPRIVILEGED_UID}", root)
        assignments = [f"{name}={value}" for name, value in get_network_variables().items()]
        workspace.user_prefix = [*_DROP_PRIVILEGES, "env", f"HOME={root}", *assignments]
        run_checked(*workspace.user_prefix, python_path, "-m", "venv", root / "venv", cwd=root)
        run_checked(*workspace.user_prefix, root / "venv/bin/pip", "install", "--quiet", wheel_path, cwd=root)
        workspace.program = [*workspace.user_prefix, root / "venv/bin/buildkit"]
        yield workspace
    finally:
        files.remove_path(root)
