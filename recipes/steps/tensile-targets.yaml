format: 1
summary: Add the targets to rocBLAS and its Tensile. The recipe must list the helper tensile_targets.py
inputs:
  tensile: {default: tensile}
  likes: {default: "${{ targets | map(attribute='tensile_like') | join(',') }}"}
run: |
  python3 "$HELPERS/tensile_targets.py" . "$tensile" --archs "$ARCHS" --likes "$likes"
