format: 1
summary: torchvision with its GPU operators, as a wheel
needs: {build: [pytorch], run: [pytorch]}
resources: {memory-per-job-gib: 1.5, disk-gib: 1}
packages:
  build: [libjpeg-dev, libpng-dev, libwebp-dev]
variables:
  # Without it, a machine that has no GPU builds no GPU operators, and says nothing.
  FORCE_CUDA: 1
  TORCHVISION_USE_FFMPEG: 0
  TORCHVISION_USE_NVJPEG: 0
  TORCHVISION_USE_VIDEO_CODEC: 0
configure:
  - uses: probe
build:
  - {uses: torch-extension, with: {command: build}}
package:
  - {uses: torch-extension, with: {command: bdist_wheel}}
checks:
  smoke: torchvision
