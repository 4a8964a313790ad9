format: 1
summary: Write what a step sees to a file in $OUT
inputs:
  name: {type: text}
  files: {type: list, default: []}
  fields: {type: map, default: {}}
run: |
  {
    cat "${files[@]}" "$OBJ/defines.txt"
    echo "${fields[*]} $FACTS $STACK_VARIABLE $STEP_VARIABLE $ARCHS $PREFIX"
    ls -d ./*.yaml copy.tar source-package/debian/rules binary-package/usr/bin/hello "$HELPERS"/*
    hello
    python3 -c 'import notes; print(notes.version)'
  } > "$OUT/$name"
