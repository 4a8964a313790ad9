"""A small CMake and HIP project, and random edits that keep it buildable."""

import itertools
import signal
import subprocess
import time

from tests.support.projects import REQUEST, create_header_package_steps, format_patch

CMAKE_LISTS = """cmake_minimum_required(VERSION 3.25)
project(app CXX)
include(options.cmake)
file(STRINGS version.txt version)
file(GLOB plugins plugins/*.cpp)
add_library(app SHARED kernel.cpp host.cpp ${plugins})
target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR} specific generic)
target_compile_definitions(app PRIVATE FAST=$<BOOL:${FAST}>
  VERSION=${version} TUNED=${TUNED} DEFINE=1${DEFINE})
set_source_files_properties(host.cpp ${plugins} PROPERTIES COMPILE_OPTIONS -xc++)
target_compile_options(app PRIVATE --offload-arch=gfx803)
install(TARGETS app)
install(DIRECTORY data DESTINATION share USE_SOURCE_PERMISSIONS)
"""
KERNEL_SOURCE = """#include <hip/hip_runtime_api.h>
#include "values.h"
__attribute__((global)) void store(int* output) {
    const int values[] = {VALUES, %d};
    for (int value : values) *output++ = value;
}
"""
HOST_SOURCE = '#include "values.h"\nint host_values[] = {VALUES, %d};\n'
VALUES_HEADER = """#include <dependency.h>
#include <shadowed.h>
#include "linked.h"
#include "patched.h"
#include "substituted.h"
#ifndef FLAG
#define FLAG 0
#endif
#if __has_include(<optional.h>)
#define OPTIONAL 1
#else
#define OPTIONAL 0
#endif
#define VALUES DEPENDENCY, SHADOWED, LINKED, PATCHED, SUBSTITUTED, FLAG, OPTIONAL, \\
  FAST, VERSION, TUNED, DEFINE
"""
OPTION_OFF, OPTION_ON = (f'option(FAST "" {value})' for value in ("OFF", "ON"))
SHELL_SCRIPTS = (
    'touch data/debug.txt "$OBJ/optional.h"',
    'sed -i.backup s/0$/99/ patched.h; bash "$PHASES/configure.sh"; bash "$PHASES/build.sh"; '
    "mv patched.h{.backup,}",
    'bash "$PHASES/configure.sh"; cmake -B "$OBJ" -DDEFINE=99 -DFAST=ON',
)


class RandomProject:
    """Each method whose name starts with `edit_` makes one random change."""

    def __init__(self, project, generator):
        self.project = project
        self.generator = generator
        # No value repeats, so a stale object always differs from a fresh one.
        self.values = itertools.count(1)
        self.recipe_variables = {"CXX": "hipcc"}
        self.step_variables = {}
        self.defines = {}
        self.substitution = 0
        self.generated_header = None
        project.write_files(
            {
                "app/CMakeLists.txt": CMAKE_LISTS,
                "app/kernel.cpp": KERNEL_SOURCE % 0,
                "app/host.cpp": HOST_SOURCE % 0,
                "app/values.h": VALUES_HEADER,
                "app/options.cmake": f"{OPTION_OFF}\n",
                "app/version.txt": "0",
                "app/patched.h": "#define PATCHED 0\n",
                "app/substituted.h": "#define SUBSTITUTED 0\n",
                "app/generic/shadowed.h": "#define SHADOWED 0\n",
                "app/specific/README": "",
                "app/data/script.sh": "",
                "app/first.h": "#define LINKED -1\n",
                "app/second.h": "#define LINKED -2\n",
                "dependency/dependency.h": "#define DEPENDENCY 0\n",
                "recipes/helpers/tuning.cmake": 'set(TUNED 0 CACHE STRING "")\n',
            }
        )
        (project.directory / "app/linked.h").symlink_to("first.h")
        project.write_recipe("dependency", package=create_header_package_steps("libdependency"))
        self.write_recipe()

    def write_recipe(self):
        configure = [{"uses": "cmake", "with": {"defines": self.defines, "tuning": "tuning.cmake"}}]
        if self.substitution:
            configure.insert(0, f"sed -i 's/ 0$/ {self.substitution}/' substituted.h")
        if self.generated_header:
            configure.append(f"echo '#define SHADOWED {self.generated_header}' > \"$OBJ/shadowed.h\"")
        self.project.write_recipe(
            "app",
            needs={"build": ["dependency"]},
            helpers=["tuning.cmake"],
            variables=self.recipe_variables,
            configure=configure,
            build=[{"uses": "ninja", "variables": self.step_variables}],
            package=[
                {"uses": "cmake-install"},
                {"uses": "deb", "with": {"package": "libapp", "version": "1", "description": "Random"}},
            ],
            checks={},
        )

    def write_value(self, name, template):
        self.project.write_files({name: template % next(self.values)})

    def toggle_file(self, name, text):
        if (self.project.directory / name).exists():
            (self.project.directory / name).unlink()
        else:
            self.project.write_files({name: text})

    def toggle_entry(self, mapping, key, value):
        if key in mapping and self.generator.random() < 0.5:
            del mapping[key]
        else:
            mapping[key] = value
        self.write_recipe()

    def edit_kernel_source(self):
        self.write_value("app/kernel.cpp", KERNEL_SOURCE)

    def edit_host_source(self):
        self.write_value("app/host.cpp", HOST_SOURCE)

    def edit_header(self):
        self.write_value("app/generic/shadowed.h", "#define SHADOWED %d\n")

    def edit_symlink_target_content(self):
        self.write_value("app/linked.h", "#define LINKED %d\n")

    def edit_configure_input(self):
        self.write_value("app/version.txt", "%d")

    def edit_helper(self):
        self.write_value("recipes/helpers/tuning.cmake", 'set(TUNED %d CACHE STRING "")\n')

    def edit_dependency(self):
        self.write_value("dependency/dependency.h", "#define DEPENDENCY %d\n")

    def edit_shadowing_header(self):
        self.toggle_file("app/specific/shadowed.h", f"#define SHADOWED {next(self.values)}\n")

    def edit_optional_header(self):
        self.toggle_file(f"{self.generator.choice(['app/generic', 'dependency'])}/optional.h", "")

    def edit_globbed_source(self):
        self.toggle_file("app/plugins/plugin.cpp", f"int plugin = {next(self.values)};\n")

    def edit_header_patch(self):
        patch = format_patch("patched.h", "#define PATCHED 0", f"#define PATCHED {next(self.values)}")
        self.toggle_file("patches/app/default/0001-header.patch", patch)

    def edit_option_patch(self):
        self.toggle_file(
            "patches/app/default/0002-option.patch", format_patch("options.cmake", OPTION_OFF, OPTION_ON)
        )

    def edit_symlink(self):
        link = self.project.directory / "app/linked.h"
        target = "second.h" if link.readlink().name == "first.h" else "first.h"
        link.unlink()
        link.symlink_to(target)

    def edit_file_mode(self):
        (self.project.directory / "app/data/script.sh").chmod(self.generator.choice([0o600, 0o700, 0o755]))

    def edit_recipe_variable(self):
        name = self.generator.choice(["HIPCC_COMPILE_FLAGS_APPEND", "CXXFLAGS"])
        self.toggle_entry(self.recipe_variables, name, f"-UFLAG -DFLAG={next(self.values)}")

    def edit_step_variable(self):
        self.toggle_entry(
            self.step_variables, "HIPCC_COMPILE_FLAGS_APPEND", f"-UFLAG -DFLAG={next(self.values)}"
        )

    def edit_cmake_define(self):
        self.toggle_entry(self.defines, "DEFINE", str(next(self.values)))

    def edit_source_rewriting_step(self):
        self.substitution = next(self.values)
        self.write_recipe()

    def edit_header_generating_step(self):
        self.generated_header = None if self.generated_header else next(self.values)
        self.write_recipe()

    def edit_in_shell(self):
        self.project.build_components("dependency", "--out", "dependency-dist")
        self.project.run_shell(self.generator.choice(SHELL_SCRIPTS))
        self.project.run_buildkit("shell", *REQUEST, "app", "--discard")
        self.edit_host_source()

    def edit_after_interruption(self):
        """Interrupts the build of one edit. Half of the time, another edit follows."""
        self.edit_kernel_source()
        phase = self.generator.choice(["prepare", "configure", "build", "build", "package"])
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with self.project.workspace.start_buildkit("build", *REQUEST, "app", **options) as process:
            any(line.startswith(f"app: {phase}") for line in process.stderr)
            time.sleep(self.generator.random() ** 2)
            process.send_signal(self.generator.choice([signal.SIGINT, signal.SIGKILL]))
            process.communicate()
        if self.generator.random() < 0.5:
            self.edit_header()


EDIT_NAMES = sorted(name for name in vars(RandomProject) if name.startswith("edit_"))
# These change only the content of a compiler input, so the build directory is reused.
CONTENT_EDIT_NAMES = ("edit_kernel_source", "edit_host_source", "edit_header", "edit_symlink_target_content")
