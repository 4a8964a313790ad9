"""The command line. Each command is the `command` of its own module, imported when it is called."""

import errno
import gc
import importlib
import signal
import sys
from typing import NoReturn

import click

from buildkit.errors import FREE_SPACE_HINT, BuildkitError, MissingPrerequisiteError

INTERRUPTED_EXIT_CODE = 130

# The summaries are here so that --help imports no command.
COMMANDS = {
    "build": "Build components for a GPU, check them, and copy them to dist/.",
    "run": "Run a command with the built components and the GPU.",
    "simulate": "Run any ROCm program on this machine with simulated GPUs.",
    "image": "Make an image of the built components, ready to run.",
    "publish": "Add dist/ to a static site for pip, apt and `build --from`.",
    "plan": "Show what would be built, and why.",
    "render": "Write a Dockerfile, script or bake file that builds without buildkit.",
    "list": "List the stacks, their components and the targets.",
    "lock": "Resolve a stack to exact versions and hashes.",
    "shell": "Open a component's work tree, and turn edits there into a patch.",
    "schema": "Print the JSON schema of a recipe, for your editor.",
    "cache": "Show what the cache holds, and free space.",
    "inspect": "Tell which GPUs a binary has code for, without loading it.",
    "smoke": "Check results on the GPU against a CPU reference.",
    "doctor": "Find the GPUs, and what keeps ROCm from using them.",
    "explain": "Name the cause of the failure in a log.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rocm-buildkit")
def cli() -> None:
    """Build the ROCm stack from source for AMD GPUs that AMD's binaries leave out or get wrong."""


def _exit_with_error(error: BuildkitError) -> NoReturn:
    click.echo(f"error: {error}\n{error.hint}".rstrip(), err=True)
    sys.exit(error.exit_code)


def main() -> None:
    # Imports and parsing allocate many objects that stay alive, so early collections only cost time.
    gc.set_threshold(200_000)
    # Unwind on every catchable termination signal, so that compilers and containers are stopped.
    termination_signals = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    handled_signals = [number for number in termination_signals if signal.getsignal(number) != signal.SIG_IGN]
    for number in handled_signals:
        signal.signal(number, signal.default_int_handler)
    try:
        sys.exit(cli.main(prog_name="buildkit", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        click.echo("Interrupted.", err=True)
        sys.exit(INTERRUPTED_EXIT_CODE)
    except BuildkitError as error:
        _exit_with_error(error)
    except OSError as error:
        is_disk_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        _exit_with_error(MissingPrerequisiteError(str(error), FREE_SPACE_HINT if is_disk_full else ""))
    finally:
        # While Python exits, it would answer a signal with a traceback.
        for number in handled_signals:
            signal.signal(number, signal.SIG_DFL)
