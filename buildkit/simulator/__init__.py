"""A CPU simulator of AMD GPUs that runs underneath the unmodified ROCm user space."""
