# shellcheck shell=bash
# The download functions of a rendered build: the shell equivalent of buildkit's fetching package.

# download URL PATH [SHA256]: returns 4 if the server does not have the file, and 3 on any other error.
# apt retries transient errors with exponential backoff, and prints an Ign line for each.
download() {
  local errors
  errors=$(LC_ALL=C /usr/lib/apt/apt-helper -q -o APT::Sandbox::User=root -o Acquire::Retries="${BUILDKIT_RETRIES:-12}" \
    download-file "$1" "$2" ${3:+"SHA256:$3"} 3>&2 2>&1 >&3) && return
  case "$errors" in *' 404 '* | *' 410 '*) return 4 ;; esac
  echo "$errors" >&2
  return 3
}

# download_wheel FILE_NAME DIRECTORY SHA256
download_wheel() {
  local name version
  IFS=- read -r name version _ <<< "$1"
  python3 -m pip download --quiet --retries 10 --no-deps --only-binary=:all: --dest "$2" "$name==$version" < /dev/null
  sha256sum --check --quiet <<< "$3  $2/$1"
}

# Prints the default snapshot URL template that is compiled into the mirror's current libapt-pkg.
read_mirror_snapshot_template() (
  local directory suite path
  directory=$(mktemp -d)
  trap 'rm -rf "$directory"' EXIT
  for suite in stable testing unstable; do
    download "${MIRROR%/}/dists/$suite/main/binary-amd64/Packages.xz" "$directory/$suite.xz" || continue
    path=$(/usr/lib/apt/apt-helper cat-file "$directory/$suite.xz" | awk '/^Filename: .*\/libapt-pkg[0-9]/ && !n++ { print $2 }')
    download "${MIRROR%/}/$path" "$directory/$suite.deb" || continue
    dpkg-deb --fsys-tarfile "$directory/$suite.deb" > "$directory/files.tar"
    LC_ALL=C grep -aoE -m 1 'https?://[!-~]+/debian/@SNAPSHOTID@/' "$directory/files.tar" && break
  done
)

# Prints the URL of Debian's snapshot service, with @SNAPSHOTID@ for the timestamp. apt before 2.7 has no default.
find_snapshot_template() {
  local template
  template=$(apt-config dump --format '%v%n' Acquire::Snapshots::URI::{Override::,}Origin::Debian | awk 'NF && !n++')
  [ -n "$template" ] || template=$(read_mirror_snapshot_template) || true
  # A base image has no CA certificates. Every file is verified against its locked SHA-256.
  [ -s /etc/ssl/certs/ca-certificates.crt ] || template=${template/#https:/http:}
  echo "$template"
}

# download_locked_file POOL_PATH DIRECTORY SHA256 TIMESTAMP...: from the mirror, else from the snapshot service.
download_locked_file() {
  local pool_path=$1 output_path=$2/${1##*/} sha256=$3 timestamp archive_url status=0
  download "${MIRROR%/}/$pool_path" "$output_path" "$sha256" || status=$?
  for timestamp in "${@:4}"; do
    [ "$status" = 4 ] || break
    : "${SNAPSHOTS:=$(find_snapshot_template)}"
    [ -n "$SNAPSHOTS" ] || break
    archive_url=${SNAPSHOTS/@SNAPSHOTID@/$timestamp}
    status=0
    download "${archive_url%/}/$pool_path" "$output_path" "$sha256" || status=$?
  done
  [ "$status" = 4 ] || return "$status"
  echo "error: neither the mirror nor the snapshot service has $pool_path" >&2
  return 3
}

# fetch_locked LIST DIRECTORY. LIST has the line "snapshots TIMESTAMP...", then "SHA256 PATH" for each file.
fetch_locked() {
  local header sha256 path
  # shellcheck disable=SC2016 # apt expands this variable.
  : "${MIRROR:=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | awk '/^http.*\/debian\/$/ && !n++')}"
  : "${MIRROR:?apt has no Debian mirror. Set MIRROR to the URL of one.}"
  mkdir -p "$2"
  {
    read -ra header
    while read -r sha256 path; do
      case "$path" in
        pip/*) download_wheel "${path#pip/}" "$2/system" "$sha256" ;;
        *) download_locked_file "$path" "$2" "$sha256" "${header[@]:1}" ;;
      esac
    done
  } < "$1"
}

# fetch_archive NAME URL SHA256
fetch_archive() {
  mkdir -p "$FETCHED/$1"
  download "$2" "$FETCHED/$1/archive" "$3" || { echo "error: cannot download $2" >&2; return 3; }
}

# fetch_directory NAME PATH
fetch_directory() {
  mkdir -p "$FETCHED/$1"
  cp -a "$2/." "$FETCHED/$1"
}

# fetch_git NAME URL TAG COMMIT with-submodules|without-submodules. Either TAG or COMMIT may be empty.
fetch_git() (
  local file_protocol_policy=never tag_commit
  case "$2" in /* | file:*) file_protocol_policy=always ;; esac
  export GIT_LFS_SKIP_SMUDGE=1
  git() { command git -c core.autocrlf=false -c core.eol=lf -c protocol.file.allow="$file_protocol_policy" "$@"; }
  rm -rf "${FETCHED:?}/$1"
  git init --quiet "$FETCHED/$1"
  cd "$FETCHED/$1" || exit
  git remote add origin "$2"
  if [ -n "$3" ]; then
    git fetch --quiet --depth=1 origin "$3" || git fetch --quiet origin "$3"
    tag_commit=$(git rev-parse 'FETCH_HEAD^{commit}')
    [ "$tag_commit" = "${4:-$tag_commit}" ] || { echo "error: $3 of $2 is not at $4" >&2; exit 2; }
  else
    git fetch --quiet --depth=1 origin "$4" || git fetch --quiet --tags origin
  fi
  git checkout --quiet "${4:-$tag_commit}"
  [ "$5" != with-submodules ] || git submodule --quiet update --init --recursive
  find . -name .git -prune -exec rm -rf {} +
)
