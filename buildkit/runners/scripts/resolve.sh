#!/bin/bash
# Writes apt's records of the packages that a request resolves to into $STATE/records.
# $STATE holds the indexes, and optionally a sources.list that replaces the system's apt sources.
#   resolve.sh base|packages|debian_package|debian_source REQUEST...
set -euo pipefail
kind=$1
shift
mkdir -p "$STATE/lists/partial" "$STATE/archives/partial"
export APT_CONFIG=$STATE/apt.conf
# A mirror's newest index may be past its Valid-Until date. The lock records its content regardless.
cat > "$APT_CONFIG" << END
Dir::State::Lists "$STATE/lists";
Dir::Cache "$STATE";
Debug::NoLocking "true";
Acquire { Check-Valid-Until "false"; Languages "none"; };
APT::Install-Recommends "false";
END
if [ -e "$STATE/sources.list" ]; then
  cat >> "$APT_CONFIG" << END
Dir::Etc { SourceList "$STATE/sources.list"; SourceParts "/dev/null"; Preferences "$STATE/preferences"; };
APT { Solver "3.0"; Solver::Strict-Pinning "false"; Update::Error-Mode "any"; };
END
  [ -e "$STATE/updated" ] || apt-get -o Acquire::Retries="$RETRY_COUNT" update
elif [ ! -e "$STATE/updated" ]; then
  # An old image may list an unused apt source whose signing key has expired.
  apt-get update || true
  compgen -G "$STATE/lists/*_Packages*"
fi
touch "$STATE/updated"

simulate_install() {
  apt-get install --simulate "$@" | tee -a /dev/stderr |
    sed -nE 's/^Inst ([^ ]+) (\[[^]]*\] )?\(([^ ]+) .*/\1=\3/p'
}

case "$kind" in
  base) selected_packages=$(simulate_install -o Dir::State::Status=/dev/null "$@") ;;
  packages) selected_packages=$(simulate_install "$@") ;;
  debian_package) selected_packages=$1 ;;
  debian_source) apt-cache showsrc --only-source "${1%%[=/]*}" > "$STATE/records" ;;
esac
if [ "$kind" != debian_source ]; then
  xargs -r apt-cache show <<< "$selected_packages" > "$STATE/records"
fi
