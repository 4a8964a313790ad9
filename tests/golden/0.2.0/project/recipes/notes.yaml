format: 1
summary: A text file and a wheel
version: 1.0
sources:
  notes: {folder: ../notes}
  tools: {folder: ../tools, into: tools}
same-for-all-targets: false
resources: {memory-per-job-gib: 0.1, disk-gib: 0.01}
package:
  - run: cp notes.txt "$OUT"; python3 tools/make_wheel.py "$OUT" notes 1.0
checks:
  device-code: false
  load:
    - run: python3 -c 'import notes'
