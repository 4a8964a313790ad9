format: 1
summary: Debian's MIGraphX, repackaged, so that the recipe's checks run on real binaries
version: 7.1.1
sources:
  tools: {debian-package: migraphx-tools=7.1.*}
  c-api: {debian-package: libmigraphx-c3=7.1.*}
packages:
  build: &linked [libprotobuf32t64, libsqlite3-0]
  run: *linked
package:
  - uses: deb
    with: {root: SRC, package: migraphx, version: "${{ version }}", description: MIGraphX}
checks:
  smoke: migraphx
  load:
    - uses: load-library
      with: {name: libmigraphx_gpu.so, folder: "/usr/${{ toolchain.libdir }}/migraphx/lib"}
