"""Build the ROCm stack from source for AMD GPUs that AMD's binaries leave out or get wrong."""
