#!/bin/bash
# install-locked.sh LIST...: installs the locked packages of each list file.
set -euo pipefail
tools_directory=$(dirname "$0")
# shellcheck source=/dev/null
. "$tools_directory/fetch.sh"
for list_path; do
  debs_directory=$(mktemp -d)
  fetch_locked "$list_path" "$debs_directory"
  DEBS=$debs_directory PREFIX='' bash "$tools_directory/install.sh"
  rm -rf "$debs_directory"
done
