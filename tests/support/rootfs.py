"""Runs commands in a stack's root file system with bubblewrap."""

import os

from tests.support.commands import run_checked


def build_bubblewrap_command(rootfs, writable_mounts=(), read_only_mounts=(), bind_option="--ro-bind"):
    """Returns a command prefix. The mounts map host paths to paths in `rootfs`."""
    command = ["bwrap", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
    for name in ("usr", "etc", "var/lib", "var/cache", "var/log"):
        command += [bind_option, rootfs / name, f"/{name}"]
    for name in ("bin", "sbin", "lib", "lib64"):
        command += ["--symlink", f"usr/{name}", f"/{name}"]
    for option, mounts in (("--bind", writable_mounts), ("--ro-bind", read_only_mounts)):
        for source, target in dict(mounts).items():
            command += [option, source, target]
    return [*command, "--setenv", "PATH", "/usr/bin:/usr/sbin", "--setenv", "HOME", "/tmp"]


def run_in_rootfs(rootfs, script, work_directory, read_only_mounts=(), input_text=""):
    """Runs `script` with no network and with `work_directory` as /tmp and the current directory."""
    prefix = build_bubblewrap_command(rootfs, {work_directory: "/tmp"}, read_only_mounts)
    command = [*prefix, "--unshare-net", "--chdir", "/tmp", "bash", "-euc", script]
    return run_checked(*command, env={"PATH": os.environ["PATH"]}, input=input_text)
