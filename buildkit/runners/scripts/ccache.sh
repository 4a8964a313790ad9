# shellcheck shell=bash
# ccache hashes the files that a compile read. It also gets what could change which files those are, and what hipcc hides.
fingerprint_directory=${INTERACTIVE_FINGERPRINTS:-$OBJ/.fingerprints}
header_pattern='/include/|[.](h|hh|hpp|hxx|cuh|inc|inl|ipp|tcc|def|gch)$'
source_pattern="$header_pattern|[.](c|cc|cpp|cxx|cu|hip|s|S)\$"

list_files() {
  find -H "$@" \( -path "$OBJ/.fingerprints" -o -path /usr/share/doc \) -prune -o ! -type d -print 2> /dev/null || true
}

# Prints the matches of $1 in those of the files on standard input that a compiler may read.
grep_sources() {
  grep -E "$source_pattern" | LC_ALL=C xargs -r -d '\n' grep -hsoE "$1" || true
}

# A new file changes a compile only if it shadows an included file, or if a __has_include tests its name.
# In the input of awk, "?NAME" is a tested name, "?" a computed one, and ">PATH" the operand of an #include.
list_significant_headers() {
  local system_scan=$fingerprint_directory/system paths directives
  local probe='__has_include(_next)? *\( *' operand='\\?[<"][^>"\\]+'
  if [ ! -e "$system_scan" ] || [ "$1" = shell ]; then
    paths=$(list_files /usr /opt /buildkit ${PREFIX:+"$PREFIX"})
    { echo "$paths"; grep_sources "$probe$operand" <<< "$paths" | sed 's|.*[<"/]|?|'; } > "$system_scan.partial"
    mv "$system_scan.partial" "$system_scan"
  fi
  paths=$(list_files "$SRC" "$OBJ")
  directives=$(grep_sources "($probe|# *include *)$operand|[.]incbin|(define +)?${probe}[A-Za-z_]" <<< "$paths" | LC_ALL=C sort -u)
  find "$SRC" "$OBJ" -type l -xtype d -printf '%p -> %l\n' | LC_ALL=C sort
  # No dependency file lists what the assembler includes, and the operand may be a macro.
  if [[ $directives == *.incbin* ]]; then
    find "$SRC" -type f | { grep -vE "$source_pattern" || true; } | LC_ALL=C sort | xargs -r -d '\n' cksum
  fi
  {
    cat "$system_scan"
    echo "$paths"
    sed -nE 's|^__has.*[<"/]|?|p; s|^__has.*|?|p; s|^#[^<"]*.|>|p' <<< "$directives"
    [ ! -e "$OBJ/build.ninja" ] || ninja -C "$OBJ" -t targets all | sed 's|: [^:]*$||; s|^[^/]|/&|'
  } | LC_ALL=C sort -u | awk -F / -v header_pattern="$header_pattern" '
    /^[?]/ { tested[substr($0, 2)]; next }
    /^>[^\/]/ { included[substr($0, 2)]; next }
    /^\// { paths[NR] = $0; names[NR] = $NF; name_count[$NF] += $0 ~ header_pattern }
    END {
      for (row in paths)
        for (suffix = paths[row]; sub(/^[^\/]*\//, "", suffix);)
          if (suffix in included) { operands[row] = suffix; operand_count[suffix]++ }
      for (row = 1; row <= NR; row++) {
        if (!(row in paths)) continue
        is_in_project = index(paths[row], ENVIRON["SRC"] "/") == 1 || index(paths[row], ENVIRON["OBJ"] "/") == 1
        if (paths[row] ~ header_pattern) is_shadowing = name_count[names[row]] > 1
        else is_shadowing = is_in_project && operand_count[operands[row]] > 1
        if (is_shadowing || names[row] in tested || "" in tested) print paths[row]
      }
    }'
}

# Called before each step. A reused build directory keeps the header list that the step saw in the empty one.
fingerprint_step() {
  local header_list=$fingerprint_directory/$1.headers toolchain=$fingerprint_directory/$1.toolchain
  if [ ! -e "$header_list" ] || [ -n "${INTERACTIVE_FINGERPRINTS-}" ]; then
    list_significant_headers "$1" > "$header_list.partial"
    mv "$header_list.partial" "$header_list"
  fi
  {
    ldd "$HIP_CLANG_PATH/clang" | awk '/libclang|libLLVM/ {print $3}'
    printf '%s\n' "$HIP_CLANG_PATH/clang" "$HIP_DEVICE_LIB_PATH"/*.bc
  } | xargs -d '\n' cksum | cut -d ' ' -f 1,2 > "$toolchain"
  export CCACHE_EXTRAFILES="$toolchain:$header_list"
}

mkdir -p "$fingerprint_directory/bin"
# It runs for each compile, so it sees the variables that a step or a build file exports.
cat > "$fingerprint_directory/bin/fingerprint-compiler" << 'END'
#!/bin/bash
for name in "${!HIP@}" "${!HCC_@}" "${!ROCM_@}" "${!DEVICE_LIB@}" "${!CCC_@}" "${!CLANG_@}" SOURCE_DATE_EPOCH; do
  printf '%s=%s\0' "$name" "${!name}"
done
exec cksum < "$1"
END
chmod +x "$fingerprint_directory/bin/fingerprint-compiler"
export PATH="$PATH:$fingerprint_directory/bin" CCACHE_COMPILERCHECK='fingerprint-compiler %compiler%'
export CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_MAXSIZE=10G
export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
