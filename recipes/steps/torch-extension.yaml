format: 1
summary: Run the setup.py of a package that compiles against the built torch, and depends on that exact version
inputs:
  # build, or bdist_wheel.
  command: {}
  version: {default: "${{ version }}+rocm${{ rocm }}.${{ label }}"}
  archs: {default: "${{ archs | join(';') }}"}
run: |
  PYTORCH_VERSION=$(python3 -c 'import importlib.metadata as m; print(m.version("torch"))')
  export PYTORCH_VERSION BUILD_VERSION=$version PYTORCH_ROCM_ARCH=$archs MAX_JOBS=$JOBS CMAKE_BUILD_PARALLEL_LEVEL=$JOBS
  # setup.py supports no compiler launcher, so ccache is invoked through its compiler symlinks.
  export PATH=/usr/lib/ccache:$PATH
  ln -sfn "$OBJ" build
  if [ "$command" = build ]; then
    # Python files that a patch has removed would remain in the build directory.
    rm -rf "$OBJ"/{lib,bdist}.*
    LD_PRELOAD=${ALLOCATOR-} python3 setup.py build
  else
    python3 setup.py "$command" --skip-build --dist-dir "$OUT"
  fi
