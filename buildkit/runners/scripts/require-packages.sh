#!/bin/bash
# require-packages.sh [pip:]NAME[=VERSION_GLOB]...
# Exits with status 3 and prints the installation commands if any of the packages is missing.
set -euo pipefail
missing_debs=()
missing_wheels=()

get_installed_version() {
  case "$1" in
    pip:*) python3 -s -c 'import importlib.metadata as m, sys; print("installed", m.version(sys.argv[1]))' "${1#pip:}" ;;
    *) dpkg-query --show --showformat '${db:Status-Status} ${Version}\n' "$1" | head -n 1 ;;
  esac
}

for request; do
  case "$request" in \?*) continue ;; *=*) version_glob=${request#*=} ;; *) version_glob='*' ;; esac
  # shellcheck disable=SC2254 # The variable is a glob pattern.
  case "$(get_installed_version "${request%%[=/]*}" 2> /dev/null || true)" in "installed "$version_glob | "installed "*:$version_glob) continue ;; esac
  case "$request" in pip:*) request=${request#pip:}; missing_wheels+=("${request/=/==}") ;; *) missing_debs+=("$request") ;; esac
done
if [ -n "${missing_debs[*]}${missing_wheels[*]}" ]; then
  echo "error: packages that the build needs are not installed. On the stack's distribution:"
  [ -z "${missing_debs[*]}" ] || printf '  sudo apt install%s\n' "$(printf ' %q' "${missing_debs[@]}")"
  [ -z "${missing_wheels[*]}" ] || printf '  sudo PIP_BREAK_SYSTEM_PACKAGES=1 pip install --ignore-installed%s\n' "$(printf ' %q' "${missing_wheels[@]}")"
  exit 3
fi >&2
