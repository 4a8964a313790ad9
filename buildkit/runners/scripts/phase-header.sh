# shellcheck shell=bash
: "${SRC:?}" "${OBJ:?}" "${OUT:?}" "${HELPERS:?}" "${JOBS:?}"
# The same input gives the same bytes, whoever builds and when.
umask 022
export LC_ALL=C.UTF-8 TZ=UTC PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1
export PATH="$HIP_CLANG_PATH:$PATH" NINJA_STATUS='[%f/%t] '
cd "$SRC" || exit
