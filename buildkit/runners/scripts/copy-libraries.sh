#!/bin/bash
# copy-libraries.sh LIBRARY...
# Copies the libraries, their dependencies and the loader's configuration into /copy, preserving their paths.
set -euo pipefail
shopt -s nullglob
{
  printf '%s\n' /etc/ld.so.conf* "$@"
  [ "$#" = 0 ] || { ldd "$@" || true; } | sed -nE 's|^\s+(\S+ => )?(/.*) \(0x[0-9a-f]+\)$|\2|p'
} | while read -r path; do
  realpath --no-symlinks "$path"
  # rocBLAS loads its kernels from a sibling directory.
  case "$path" in */librocblas.so*) realpath --no-symlinks "${path%/*}"/rocbla[s] "$path" ;; esac
done | sort -u | xargs -d '\n' cp --recursive --dereference --parents --target-directory=/copy
