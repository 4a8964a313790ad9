#!/bin/bash
# phase.sh COMPONENT PHASE GIB_PER_JOB: runs one phase of a rendered build, in subdirectories of $WORK.
set -euo pipefail
component_directory=$(cd "$(dirname "$0")/../$1" && pwd)
: "${WORK:=/build}" "${PREFIX:=}"
: "${JOBS:=$(awk -v cores="$(nproc)" -v gib="$3" '/^MemAvailable/ {
  jobs = int($2 / gib / 1048576); print jobs < 1 ? 1 : jobs < cores ? jobs : cores }' /proc/meminfo)}"
mkdir -p "$WORK"/{src,obj,out,fetched}
if [ "$2" = fetch ]; then
  FETCHED=$WORK/fetched exec bash "$component_directory/fetch.sh"
fi
echo "$1: $2" >&2
env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin HOME=/tmp JOBS="$JOBS" PREFIX="$PREFIX" PYTHONPATH="$PREFIX/buildkit/site" \
  SRC="$WORK/src" OBJ="$WORK/obj" OUT="$WORK/out" FETCHED="$WORK/fetched" CCACHE_DIR="${CCACHE_DIR:-$WORK/ccache}" \
  CCACHE_REMOTE_STORAGE="${CCACHE_REMOTE_STORAGE-}" HELPERS="$component_directory/helpers" PATCHES="$component_directory/patches" \
  bash "$component_directory/../tools/in-prefix.sh" bash "$component_directory/$2.sh"
