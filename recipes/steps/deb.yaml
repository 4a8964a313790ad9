format: 1
summary: Build a deb in $OUT from the files of a staging root
inputs:
  package: {}
  version: {}
  description: {}
  # A shell path such as OBJ/root or SRC/runtime: a variable name, then a relative path.
  root: {default: OBJ/root}
  # Globs, relative to the root.
  files: {type: list, default: ["*"]}
  # In addition to the shared library dependencies, which dpkg-shlibdeps computes.
  depends: {type: list, default: []}
  # A second deb, for the headers, the CMake files and the unversioned library symlinks.
  dev-package: {default: ""}
  dev-depends: {type: list, default: []}
run: |
  case "$package $dev_package $version $description ${depends[*]} ${dev_depends[*]}" in
    *$'\n'*) echo "error: a deb's field spans lines" >&2; exit 1 ;;
  esac
  work_directory=$OBJ/deb

  # build_deb PACKAGE DESCRIPTION REPLACES DEPENDS...
  build_deb() (
    cd "$work_directory/debian/$1"
    mkdir -p DEBIAN
    # A metapackage such as rocm-libs depends on the exact version of the package that this one replaces.
    provides=$(dpkg-query --show --showformat "$1 (= \${Version});\${Provides}" "$1" 2> /dev/null) || true
    case "$provides" in *'(= 99:'*) provides=${provides#*;} ;; *'(= )'*) provides= ;; *) provides=${provides%;*} ;; esac
    installed_size=$(find . -type f -printf '%s\n' | awk '{sum += $1} END {print int(sum / 1024) + 1}')
    {
      # With the epoch, apt prefers this package to every version of the distribution's, now and at the next upgrade.
      printf 'Package: %s\nVersion: 99:%s\nArchitecture: amd64\n' "$1" "$version"
      printf 'Maintainer: buildkit <buildkit@localhost>\nSection: libs\nPriority: optional\nInstalled-Size: %s\n' "$installed_size"
      [ "$#" = 3 ] || (IFS=,; shift 3; echo "Depends: $*")
      [ -z "$provides" ] || echo "Provides: $provides"
      [ -z "$3" ] || echo "Replaces: $3"
      printf 'Description: %s\n' "$2"
    } > DEBIAN/control
    find . -type d -exec chmod 755 {} +
    # dpkg-deb does not clamp earlier timestamps, such as those from a source tarball.
    find . -exec touch --no-dereference --date="@$SOURCE_DATE_EPOCH" {} +
    dpkg-deb --root-owner-group -Zzstd -z3 --build . "$OUT/${1}_${version}_amd64.deb"
  )

  root_variable=${root%%/*}
  rm -rf "$work_directory"
  mkdir -p "$work_directory/debian/$package/DEBIAN"
  cd "${!root_variable}${root#"$root_variable"}"
  for pattern in "${files[@]}"; do
    compgen -G "$pattern" > "$work_directory/matches" || { echo "error: $package: no file matches $pattern" >&2; exit 1; }
    xargs -d '\n' -a "$work_directory/matches" cp -a --parents -t "$work_directory/debian/$package"
  done
  cd "$work_directory"
  printf 'Source: %s\n\nPackage: %s\nArchitecture: any\n' "$package" "$package" > debian/control
  mapfile -t libraries < <(find "debian/$package" -type f \( -name '*.so' -o -name '*.so.*' \) | sort)
  if [ "${#libraries[@]}" -gt 0 ]; then
    echo 'activate-noawait ldconfig' > "debian/$package/DEBIAN/triggers"
    objdump -p "${libraries[@]}" | sed -nE "s/^ *SONAME +(.*)\.so\.(.*)/\1 \2 $package/p" > "debian/$package/DEBIAN/shlibs"
    library_depends=$(dpkg-shlibdeps -O --ignore-missing-info "-x$package" "${libraries[@]}")
    [ -z "$library_depends" ] || depends+=("${library_depends#*=}")
  fi
  if [ -n "$dev_package" ]; then
    mkdir "debian/$dev_package"
    (
      cd "debian/$package"
      find . \( -name include -o -name cmake -o -name pkgconfig -o -type l -name 'lib*.so' \) -prune -print0 > "$work_directory/matches"
      xargs -0 -a "$work_directory/matches" cp -a --parents -t "../$dev_package"
      xargs -0 -a "$work_directory/matches" rm -r
    )
    build_deb "$dev_package" "$description, headers and CMake files" "$package" "$package (= 99:$version)" "${dev_depends[@]}"
  fi
  build_deb "$package" "$description" "$dev_package" "${depends[@]}"
  rm -rf "$work_directory"
