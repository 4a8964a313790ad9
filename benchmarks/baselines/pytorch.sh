#!/bin/bash
# PyTorch's own build, with GCC, for the same target and features: the recipe's USE_* variables are set.
# PyTorch takes ccache wherever it finds it, and a second run would then be no cold one.
export USE_CCACHE=0
set -euo pipefail
unset CC CXX CXXFLAGS LDFLAGS
ln -sfn /build/obj build
MAX_JOBS=$JOBS python3 setup.py bdist_wheel --dist-dir /build/out
