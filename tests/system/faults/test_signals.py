"""Signals during a build. BUILDKIT_TEST_SIGNALS=50 sends more of them at random times."""

import itertools
import os
import random
import signal
import time

import pytest

from tests.support.projects import REQUEST

RANDOM_SIGNAL_COUNT = int(os.environ.get("BUILDKIT_TEST_SIGNALS", "9"))
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)
PHASES = ("configure", "build", "package", "checking, inspected")
# The prefixes of the lines that announce a stage.
STAGE_PREFIXES = ("Fetching", "tiny: ", "Installing")


def interrupt_build(injector, process, signal_number):
    """Returns False if the build finished before the signal arrived."""
    injector.send_signal(process, signal_number)
    assert "Traceback" not in (error := process.communicate()[1]), error
    assert process.returncode in (0, 130, -signal_number, 128 + signal_number), error
    # After SIGKILL, only the next run can remove the container.
    if not (injector.engine and signal_number == signal.SIGKILL):
        injector.assert_nothing_is_running()
    injector.assert_no_wrong_package_exists()
    return process.returncode != 0


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_an_interrupted_build_resumes_with_its_objects(injector, signal_number):
    process = injector.start_build("--jobs=1")
    injector.wait_for_compiler(process, "scale.cpp")
    assert interrupt_build(injector, process, signal_number)
    assert signal_number == signal.SIGKILL or process.returncode == 130
    assert not injector.workspace.has_artifacts()
    assert "tiny: prepare" not in injector.finish_build()
    # The host's paths contain a quote, which this version of ninja misreads in dependency files.
    if injector.workspace.variables["BUILDKIT_RUNNER"] != "host":
        assert injector.workspace.list_compiled_sources() == ["scale.cpp"]


@pytest.mark.slow
def test_signals_at_seeded_times_do_not_change_the_result(injector):
    """Each run resumes the previous one. After a run that finishes, the cache is reset."""
    # The phase in which a random signal arrives depends on the machine's speed, so each gets one first.
    for phase, signal_number in zip(PHASES, itertools.cycle(SIGNALS)):
        process = injector.start_build()
        injector.wait_for_line(process, f"tiny: {phase}")
        assert interrupt_build(injector, process, signal_number), phase
    injector.finish_build()
    injector.reset_cache()
    generator, signal_count = random.Random(803), 0
    while signal_count < RANDOM_SIGNAL_COUNT:
        process = injector.start_build()
        stage_lines = (line for line in process.stderr if line.startswith(STAGE_PREFIXES))
        for _ in range(generator.randint(1, 4)):
            next(stage_lines, None)
        time.sleep(generator.uniform(0, 0.5) ** 2 * 3)
        if interrupt_build(injector, process, SIGNALS[signal_count % len(SIGNALS)]):
            signal_count += 1
        else:
            assert injector.workspace.read_packages() == injector.expected_packages
            injector.reset_cache()
    injector.finish_build()


def test_sigkill_after_a_step_rewrote_a_source_needs_no_repair(project):
    project.write_files({"app/value.txt": "original\n"})
    # The first run waits to be killed. ccache's directory is the only one that persists.
    step = "echo appended >> value.txt; "
    step += '[ -e "$CCACHE_DIR/started" ] || { touch "$CCACHE_DIR/started"; sleep 600; }'
    project.write_recipe("app", build=[step], package=['cp value.txt "$OUT/result.txt"'])
    process = project.workspace.start_buildkit("build", *REQUEST, "app")
    while not (project.workspace.cache_directory / "ccache/started").exists():
        assert process.poll() is None
        time.sleep(0.02)
    process.kill()
    process.wait()
    assert "value.txt" in project.build_components("app").stderr
    assert project.build_result() == "original\nappended"
