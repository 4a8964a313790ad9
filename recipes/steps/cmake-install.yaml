format: 1
summary: Install a CMake project into the empty staging root $OBJ/root
run: |
  rm -rf "$OBJ/root"
  DESTDIR="$OBJ/root" cmake --install "$OBJ"
