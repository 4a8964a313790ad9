#!/bin/bash
# install-named.sh LIST...: installs the current version of each listed package from the system's apt sources.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive PIP_BREAK_SYSTEM_PACKAGES=1
# An old image may list an unused apt source whose signing key has expired.
apt-get update || true
for list_path; do
  sed '/^pip:/d' "$list_path" | xargs -r -d '\n' apt-get install --yes --no-install-recommends
  sed -n 's/=/==/; s/^pip://p' "$list_path" | xargs -r -d '\n' python3 -m pip install --no-cache-dir --ignore-installed
done
