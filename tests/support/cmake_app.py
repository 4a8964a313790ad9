"""A C program, built with CMake and ninja, whose output is the artifact."""

MAIN_SOURCE = '#include <stdio.h>\n%s\nint main() { printf("%%d\\n", VALUE); }\n'
CMAKE_HEADER = "cmake_minimum_required(VERSION 3.25)\nproject(app C)\n"
DEFAULT_PHASES = {
    "configure": [{"uses": "cmake"}],
    "build": [{"uses": "ninja"}],
    "package": ['"$OBJ/app" > "$OUT/result.txt"'],
}


def format_header(value):
    return f"#define VALUE {value}\n"


def write_app(project, preamble='#include "value.h"', cmake_commands="", **recipe_keys):
    """`preamble` must define VALUE. `cmake_commands` precede the definition of the executable."""
    project.write_files(
        {
            "app/main.c": MAIN_SOURCE % preamble,
            "app/CMakeLists.txt": f"{CMAKE_HEADER}{cmake_commands}\nadd_executable(app main.c)\n",
        }
    )
    project.write_recipe("app", **DEFAULT_PHASES | recipe_keys)
