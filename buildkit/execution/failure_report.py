"""A failed command, reported with its first error and, where a rule matches, its cause."""

import textwrap
from pathlib import Path

from buildkit.catalog.target import Target
from buildkit.diagnostics.explain import explain_file
from buildkit.errors import BuildError
from buildkit.runners.process import CommandFailedError

_TAIL_LINE_COUNT = 10


def format_failure(
    label: str, error: CommandFailedError, target: Target, user_directory: Path | None
) -> BuildError:
    explanation = explain_file(error.log, target, user_directory)
    excerpt = explanation.first_error or "\n".join(error.log.read_text().splitlines()[-_TAIL_LINE_COUNT:])
    causes = [
        f"Cause: {finding.cause}\nFix: {finding.fix}"
        for finding in explanation.findings
        if finding.severity == "error"
    ]
    return BuildError(
        f"{label}: {error}\n{textwrap.indent(excerpt, '  ')}", "\n".join([*causes[:1], error.hint])
    )
