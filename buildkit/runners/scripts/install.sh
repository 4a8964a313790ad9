#!/bin/bash
# Installs the debs and wheels of $DEBS, with no network: into the system, or into $PREFIX if that is set.
# The wheels of $DEBS/system are tools and dependencies, which go among the system's Python packages.
set -euo pipefail
shopt -s nullglob
export DEBIAN_FRONTEND=noninteractive PIP_ROOT_USER_ACTION=ignore
pip_install=(python3 -m pip install --no-index --no-deps --no-cache-dir)
debs=("$DEBS"/*.deb)
wheels=("$DEBS"/*.whl)
system_wheels=("$DEBS"/system/*.whl)

if [ -n "$PREFIX" ]; then
  for deb in "${debs[@]}"; do
    dpkg-deb --extract "$deb" "$PREFIX"
  done
elif [ "${#debs[@]}" -gt 0 ]; then
  apt-get install --yes --no-install-recommends --allow-downgrades \
    -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts=/dev/null -o Dpkg::Use-Pty=false "${debs[@]}"
fi

if [ "${#system_wheels[@]}" -gt 0 ]; then
  PIP_BREAK_SYSTEM_PACKAGES=1 "${pip_install[@]}" --ignore-installed "${system_wheels[@]}"
fi

if [ "${#wheels[@]}" -gt 0 ]; then
  site_directory=$PREFIX/buildkit/site
  "${pip_install[@]}" --no-compile --target "$site_directory" "${wheels[@]}"
  # A wheel may contain examples with syntax errors.
  python3 -m compileall -qq -j0 "$site_directory" || true
  # Entry points must use the virtual environment of the user, whose packages they may import.
  for entry_point in "$site_directory"/bin/*; do
    sed -i '1s|^#!.*python.*|#!/usr/bin/env python3|' "$entry_point"
  done
fi
