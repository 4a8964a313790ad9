"""A stack that starts from an image, with a real engine, registry, apt and pip."""

import json
import shlex
from pathlib import Path

import pytest
import yaml

from buildkit import files
from buildkit.fetching.mirror import Mirror
from buildkit.runners.network import get_network_variables, list_network_mounts
from tests.support.engines import import_base_image, run_docker
from tests.support.servers import start_image_registry
from tests.support.workspace import replace_text

pytestmark = pytest.mark.slow

REQUEST = ("--arch", "gfx803", "tiny", "--stack", "stub", "--option", "rocm=6.4.1")
LIBRARY_DIRECTORY = "/opt/rocm-6.4.1/lib"
# As in AMD's images: a library with a longer file name, and a metapackage that depends on its exact version.
INSTALL_STOCK_PACKAGES = f"""
  version=1.0.60401-83~24.04
  install_package() {{
    mkdir -p "/tmp/$1/DEBIAN"
    fields=("Package: $1" "Version: $version" "Architecture: amd64" {{Maintainer,Description}}": none")
    printf '%s\\n' "${{fields[@]}}" "Depends: $2" > "/tmp/$1/DEBIAN/control"
    dpkg-deb --build "/tmp/$1" "/tmp/$1.deb" && dpkg --install "/tmp/$1.deb"
  }}
  mkdir -p /tmp/libtiny1{LIBRARY_DIRECTORY}
  cp /usr/lib/x86_64-linux-gnu/libz.so.1 /tmp/libtiny1{LIBRARY_DIRECTORY}/libtiny.so.1.0.60401
  ln -s libtiny.so.1.0.60401 /tmp/libtiny1{LIBRARY_DIRECTORY}/libtiny.so.1
  install_package libtiny1 libc6
  install_package rocm-libs "libtiny1 (= $version)"
  echo {LIBRARY_DIRECTORY} > /etc/ld.so.conf.d/rocm.conf
"""


@pytest.fixture(scope="module")
def image_workspace(create_workspace, docker_engine, tmp_path_factory):
    """A workspace that has built tiny on an image that it pulled from a registry."""
    workspace = create_workspace(runner="", share_layers=False, DOCKER_HOST=docker_engine.address)
    with start_image_registry(tmp_path_factory.mktemp("registry")) as registry:
        image = f"{registry}/rocm/stub:6.4.1"
        apt_source = shlex.quote(f"deb {Mirror(None).url} trixie main")
        command = ("bash", "-ec", f"echo {apt_source} > /etc/apt/sources.list{INSTALL_STOCK_PACKAGES}")
        base_image = import_base_image(docker_engine)
        run_docker(docker_engine, "run", "--name=stock", "--network=none", base_image, *command)
        run_docker(docker_engine, "commit", '--change=ENTRYPOINT ["false"]', "stock", image)
        run_docker(docker_engine, "rm", "stock")
        run_docker(docker_engine, "push", image)
        run_docker(docker_engine, "rmi", image)
        stack_text = (Path(__file__).parent / "image-stack.yaml").read_text().replace("REGISTRY", registry)
        files.write_text_atomically(workspace.recipe_path.parent / "stacks/stub.yaml", stack_text)
        replace_text(workspace.recipe_path, "    commit:", "    # commit:")
        replace_text(workspace.recipe_path, "resources:", 'packages: {run: ["pip:six=1.16.*"]}\nresources:')
        workspace.first_build = workspace.run_buildkit("build", *REQUEST)
        yield workspace


def test_the_image_the_packages_and_the_tag_are_locked_and_the_checks_pass(image_workspace):
    assert "Pulling" in image_workspace.first_build.stderr
    assert image_workspace.first_build.stdout.count("passed") == 2
    text = (image_workspace.recipe_path.parent / "locks/stub-rocm6.4.1.yaml").read_text()
    lock = yaml.safe_load(text)
    assert "/rocm/stub@sha256:" in lock["layers"]["base"]["image"]
    assert lock["layers"]["toolchain"]["files"]["pip:cmake"]["version"].startswith("3.31.")
    assert len(lock["sources"]["tiny"]["commit"]) == 40
    assert "://" not in text
    plan = json.loads(image_workspace.run_buildkit("plan", "--json", *REQUEST).stdout)
    assert plan["components"][0]["cached"]
    instructions = (image_workspace.directory / "dist/stub-rocm6.4.1/gfx803/INSTALL.txt").read_text()
    assert "--stack stub --option=rocm=6.4.1" in instructions
    assert "pip install 'six==1.16.*'" in instructions


def test_the_built_deb_replaces_the_stock_one_and_keeps_the_metapackage(image_workspace):
    script = f"""
      apt-get check -qq -o Debug::NoLocking=true
      dpkg-query --show --showformat '${{db:Status-Status}}\\n' rocm-libs
      ls {LIBRARY_DIRECTORY}
      python -c 'import ctypes, six; print(ctypes.CDLL("libtiny.so.1").answer(), six.__version__)'"""
    output = image_workspace.run_buildkit("run", *REQUEST, "--", "bash", "-ec", script).stdout
    assert output.split() == ["installed", "libtiny.so", "libtiny.so.1", "42", "1.16.0"]


def test_the_rendered_dockerfile_builds_from_the_image(image_workspace, docker_engine):
    image_workspace.run_buildkit(
        "render", *REQUEST, "--source", "tiny=project", "--format", "dockerfile", "--out", "rendered"
    )
    dockerfile = image_workspace.directory / "rendered/Dockerfile"
    assert "/rocm/stub@sha256:" in dockerfile.read_text()
    # The build needs this host's pip index and certificates.
    instructions = "".join(
        f"ENV {name}={json.dumps(value)}\n" for name, value in get_network_variables().items()
    )
    certificates = list_network_mounts()[-1]
    (image_workspace.directory / "rendered/certificates.pem").write_bytes(certificates.source.read_bytes())
    instructions = (
        instructions.replace(certificates.target, "/certificates.pem") + "COPY certificates.pem /\n"
    )
    replace_text(dockerfile, "AS tools\n", f"AS tools\n{instructions}")
    run_docker(
        docker_engine, "buildx", "build", "--network=host", "--output=dist", ".", cwd=dockerfile.parent
    )
    (built_deb,) = image_workspace.directory.glob("dist/stub*/gfx803/*.deb")
    assert (dockerfile.parent / "dist" / built_deb.name).read_bytes() == built_deb.read_bytes()
