# shellcheck shell=bash

install_apt_packages() {
  local root_prefix=(env) installed_count
  [ "$(id -u)" = 0 ] || root_prefix=(sudo)
  installed_count=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2> /dev/null | grep -cx installed) || true
  if [ "$installed_count" != $# ]; then
    # An unreachable third-party source must not prevent the installation.
    "${root_prefix[@]}" apt-get update --quiet || true
    "${root_prefix[@]}" DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet --no-install-recommends "$@"
  fi
}

# check_python_version PROGRAM COMPARISON, where COMPARISON is such as ">= (3, 15)".
check_python_version() {
  "$1" -c "import sys; sys.exit(not sys.version_info[:2] $2)" 2> /dev/null
}

# create_venv DIRECTORY OPERATOR VERSION keeps a virtual environment whose Python matches, and replaces any other.
create_venv() {
  local directory=$1 comparison="$2 (${3/./, })" version=$3 candidate
  if check_python_version "$directory/bin/python" "$comparison" && [ -x "$directory/bin/pip" ]; then
    return
  fi
  # `type -aP` lists every match, because a pyenv shim exists even where its version is not selected.
  while read -r candidate; do
    if check_python_version "$candidate" "$comparison"; then
      # The candidate may be the interpreter of the virtual environment that --clear deletes.
      "$("$candidate" -c 'import os, sys; print(os.path.realpath(sys.executable))')" -m venv --clear "$directory"
      return
    fi
  done < <(PATH=$PATH:$HOME/.local/bin type -aP "python$version" python3)
  cat >&2 << END
error: Python $version is required, and there is no python$version on PATH.
Install it with one of these commands, then run this script again:
  uv python install $version
  pyenv install $version && pyenv global $version
  conda create --name python$version --channel conda-forge python=$version && conda activate python$version
END
  exit 3
}
