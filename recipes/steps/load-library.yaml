format: 1
summary: A check. Load an installed library with every symbol resolved
inputs:
  # Such as librocrand.so: the first file with this prefix is loaded.
  name: {}
  folder: {default: "${{ toolchain.prefix }}/${{ toolchain.libdir }}"}
run: |
  library_paths=("$PREFIX$folder/$name"*)
  python3 -c 'import ctypes, os, sys; ctypes.CDLL(sys.argv[1], os.RTLD_NOW)' "${library_paths[0]}"
