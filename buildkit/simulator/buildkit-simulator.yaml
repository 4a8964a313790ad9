format: 1
summary: The simulator's preload library, compiled by the stack's own clang
sources:
  buildkit-simulator: {folder: native}
same-for-all-targets: true
resources: {memory-per-job-gib: 0.7, disk-gib: 0.1}
variables: {CXX: clang++}
configure: [{uses: cmake}]
build: [{uses: ninja}]
package:
  - run: install -m 644 "$OBJ/libbuildkit-simulator.so" "$OUT"
