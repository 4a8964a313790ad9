from functools import cache

import pytest

from tests.support.fault_injection import FaultInjector


@pytest.fixture(scope="session")
def get_injector(request, create_workspace):
    """Maps a runner's name to its FaultInjector, with the cache reset."""

    @cache
    def create_injector(runner):
        engine = request.getfixturevalue("docker_engine") if runner == "docker" else None
        workspace = create_workspace(runner=runner, **({"DOCKER_HOST": engine.address} if engine else {}))
        if runner == "host":
            request.getfixturevalue("debian_13_host").attach_workspace(workspace)
        return FaultInjector(workspace, engine)

    def reset_injector(runner):
        create_injector(runner).reset_cache()
        return create_injector(runner)

    return reset_injector


@pytest.fixture(
    params=["sandbox", *(pytest.param(name, marks=pytest.mark.slow) for name in ("docker", "host"))]
)
def injector(request, get_injector):
    return get_injector(request.param)
