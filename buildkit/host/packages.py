"""The host's installed Debian packages, as an input of the host runner's keys."""

import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

lazy from debian.deb822 import PkgRelation

from buildkit.errors import MissingPrerequisiteError
from buildkit.hashing import compute_key

_FIELDS = ("db:Status-Status", "Package", "Version", "Essential", "Provides", "Depends", "Pre-Depends")


@dataclass(frozen=True)
class _InstalledPackage:
    name: str
    version: str
    relations: tuple[str, ...]


def _parse_relation_names(relations: str) -> list[str]:
    groups = PkgRelation.parse_relations(relations) if relations else []
    return [alternative["name"] for group in groups for alternative in group]


class HostPackages:
    def __init__(self) -> None:
        if not shutil.which("dpkg-query"):
            raise MissingPrerequisiteError(
                "the host runner needs the stack's own distribution, and finds no dpkg",
                "Or leave out --runner host: the other runners install the toolchain themselves.",
            )
        line_format = "\t".join(f"${{{field}}}" for field in _FIELDS)
        query = ["dpkg-query", "--show", f"--showformat={line_format}\n"]
        self._providers: dict[str, list[_InstalledPackage]] = defaultdict(list)
        for line in subprocess.run(query, capture_output=True, text=True).stdout.splitlines():
            status, name, version, essential, provides, *relations = line.split("\t")
            if status == "installed":
                aliases = [*_parse_relation_names(provides), *(["?essential"] if essential == "yes" else [])]
                for alias in (name, *aliases):
                    self._providers[alias].append(_InstalledPackage(name, version, tuple(relations)))

    def hash_closure(self, requests: Sequence[str]) -> str:
        """The digest of the packages that satisfy `requests` and of all that they depend on."""
        pending_names = [re.split("[=/]", request)[0] for request in requests]
        closure: set[_InstalledPackage] = set()
        while pending_names:
            name = pending_names.pop()
            providers = self._providers[name]
            for package in [provider for provider in providers if provider.name == name] or providers:
                if package not in closure:
                    closure.add(package)
                    pending_names += [
                        name for field in package.relations for name in _parse_relation_names(field)
                    ]
        return compute_key(sorted((package.name, package.version) for package in closure))
