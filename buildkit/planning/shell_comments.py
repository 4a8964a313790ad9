"""Removes comment lines from shell text before it is hashed, so that a comment does not change a key."""

import re

from buildkit.hashing import compute_key

_EXPANSION = r"""\$\{[^}'"`$]*\}"""
_DOUBLE_QUOTED = rf""" "(?: [^"`\\$] | \\. | \$(?![({{]) | {_EXPANSION} | \$\([^()'"`]*\) )*+" """
# A command that certainly leaves no quotation, expansion or here-document open.
_CLOSED_COMMAND = re.compile(
    rf"""(?: [^'"`\\$<] | \\. | '[^']*' | {_DOUBLE_QUOTED} | {_EXPANSION} | \$(?!['{{]) | <<< | <(?!<) )*+""",
    re.VERBOSE | re.DOTALL,
)


def _is_comment_or_blank(line: str) -> bool:
    return line.lstrip(" \t")[:1] in ("", "#")


def strip_step_comments(script: str) -> str:
    """All lines stay from the first command that may continue into data, as a here-document does."""
    lines, kept_lines = script.split("\n"), []
    command = ""
    for index, line in enumerate(lines):
        if command or not _is_comment_or_blank(line):
            kept_lines.append(line)
            command += f"{line}\n"
            if not line.endswith("\\"):
                if not _CLOSED_COMMAND.fullmatch(command):
                    return "\n".join(kept_lines + lines[index + 1 :])
                command = ""
    return "\n".join(kept_lines)


def strip_fixed_script_comments(script: str) -> str:
    """For buildkit's own scripts, in which no line of data starts with a number sign."""
    return "\n".join(line for line in script.split("\n") if not _is_comment_or_blank(line))


def hash_fixed_script(script: str) -> str:
    return compute_key(strip_fixed_script_comments(script))
