format: 1
summary: torchaudio, as a wheel. On the GPU it uses torch's operators, and has none of its own
needs: {build: [pytorch], run: [pytorch]}
resources: {memory-per-job-gib: 1.5, disk-gib: 1}
packages:
  run: [python3-soundfile]
variables:
  # These would download libraries. soundfile reads and writes audio in their place.
  BUILD_SOX: 0
  USE_FFMPEG: 0
  # Its own kernels are for CUDA alone.
  USE_ROCM: 0
  USE_CUDA: 0
build:
  - {uses: torch-extension, with: {command: build}}
package:
  - {uses: torch-extension, with: {command: bdist_wheel}}
checks:
  device-code: false
  smoke: torchaudio
