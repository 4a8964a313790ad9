"""Extracts the commands from the README and the docs."""

import re


def list_code_blocks(page_path, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page_path.read_text(), re.MULTILINE | re.DOTALL)


def list_commands(page_path, language):
    lines = (line.strip() for block in list_code_blocks(page_path, language) for line in block.splitlines())
    return [line.removeprefix("$ ") for line in lines if language == "sh" or line.startswith("$ ")]
