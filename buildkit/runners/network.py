"""The host configuration that a command with network access needs: DNS, proxies, CAs and pip's index."""

import os
from pathlib import Path
lazy import configparser
lazy import ssl

from buildkit.runners.base import Mount

_CA_BUNDLE_PATH = "/etc/ssl/certs/ca-certificates.crt"
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "no_proxy", "all_proxy")
_PIP_CONFIG_PATHS = ("/etc/xdg/pip/pip.conf", "/etc/pip.conf", "~/.pip/pip.conf", "~/.config/pip/pip.conf")


def list_network_mounts() -> list[Mount]:
    sources_by_target = {
        "/etc/resolv.conf": Path("/etc/resolv.conf"),
        "/etc/hosts": Path("/etc/hosts"),
        _CA_BUNDLE_PATH: Path(ssl.get_default_verify_paths().cafile or _CA_BUNDLE_PATH),
    }
    return [
        Mount(source.resolve(), target) for target, source in sources_by_target.items() if source.is_file()
    ]


def get_network_variables() -> dict[str, str]:
    names = [*_PROXY_VARIABLES, *map(str.upper, _PROXY_VARIABLES), "PIP_INDEX_URL"]
    variables = {name: os.environ[name] for name in names if name in os.environ}
    pip_config = configparser.RawConfigParser(strict=False)
    pip_config.read(Path(path).expanduser() for path in _PIP_CONFIG_PATHS)
    if index_url := pip_config.get("global", "index-url", fallback=""):
        variables.setdefault("PIP_INDEX_URL", index_url)
    return variables | dict.fromkeys(("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), _CA_BUNDLE_PATH)
