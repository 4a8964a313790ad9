"""GPUs, packages and ROCm installations on this machine."""
