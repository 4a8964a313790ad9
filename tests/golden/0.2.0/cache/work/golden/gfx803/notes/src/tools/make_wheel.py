"""Writes a wheel with one module: make_wheel.py OUTPUT_DIRECTORY NAME VERSION [REQUIREMENT...]"""

import sys
import zipfile

output_directory, name, version, *requirements = sys.argv[1:]
dist_info = f"{name}-{version}.dist-info"
requires_dist = "".join(f"Requires-Dist: {requirement}\n" for requirement in requirements)
contents = {
    f"{name}.py": f"version = {version!r}\n",
    f"{dist_info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requires_dist}",
    f"{dist_info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
}
contents[f"{dist_info}/RECORD"] = "".join(f"{path},,\n" for path in [*contents, f"{dist_info}/RECORD"])
with zipfile.ZipFile(f"{output_directory}/{name}-{version}-py3-none-any.whl", "w") as wheel:
    for path, text in contents.items():
        wheel.writestr(zipfile.ZipInfo(path), text)
