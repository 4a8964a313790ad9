"""Git sources, with the host's git and local or loopback repositories."""

import pytest

from buildkit.catalog.source import Source
from buildkit.errors import InvalidInputError, MissingPrerequisiteError
from buildkit.fetching.git import export_git_tree, resolve_git_tag
from buildkit.hashing import hash_tree
from tests.support.commands import run_git
from tests.support.servers import QuietFileHandler, serve_directory
from tests.support.workspace import create_tiny_project

pytestmark = pytest.mark.usefixtures("cache_directory")


@pytest.fixture
def repository(tmp_path):
    """A repository with the tag v1.0 and a submodule at a relative URL."""
    create_tiny_project(tmp_path / "Zoë's repositories")
    return tmp_path / "Zoë's repositories/project"


def export_head(repository, url=None, **fields):
    commit = run_git(repository, "rev-parse", "HEAD")
    return export_git_tree(Source(git=url or str(repository), commit=commit, **fields), commit)


def test_export_equals_the_checkout_and_is_cached(repository):
    expected_hash, commit = hash_tree(repository), run_git(repository, "rev-parse", "HEAD")
    assert hash_tree(export_head(repository)) == expected_hash
    assert not any((export_head(repository, submodules=False) / "factor").iterdir())
    repository.rename(repository.with_name("moved"))
    assert hash_tree(export_git_tree(Source(git=str(repository), commit=commit), commit)) == expected_hash


def test_user_configuration_and_hook_variables_do_not_change_the_export(repository, tmp_path, monkeypatch):
    (repository / "link").symlink_to("answer.cpp")
    run_git(repository, "add", "link")
    run_git(repository, "commit", "--quiet", "--message=Add a symlink")
    commit = run_git(repository, "rev-parse", "HEAD")
    (tmp_path / "gitconfig").write_text(
        "[core]\nautocrlf=true\nsymlinks=false\n[safe]\nbareRepository=explicit\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"):
        monkeypatch.setenv(name, str(tmp_path / "unrelated"))
    assert hash_tree(export_git_tree(Source(git=str(repository), commit=commit), commit)) == hash_tree(
        repository
    )
    assert not (tmp_path / "unrelated").exists()


def test_annotated_tag_resolves_to_its_commit_with_a_shallow_fetch(repository, cache_directory):
    run_git(repository, "commit", "--quiet", "--allow-empty", "--message=Second commit")
    run_git(repository, "tag", "--annotate", "--message=Version 2", "v2")
    assert resolve_git_tag(str(repository), "v2") == run_git(repository, "rev-parse", "HEAD")
    (cached_repository,) = cache_directory.glob("git/*/")
    assert run_git(cached_repository, "rev-list", "--all", "--count") == "1"


def test_server_without_shallow_fetch_is_retried_after_503(repository, capsys):
    class Handler(QuietFileHandler):
        remaining_error_count = 3

        def do_GET(self):
            Handler.remaining_error_count -= 1
            return self.send_error(503) if Handler.remaining_error_count >= 0 else super().do_GET()

    run_git(repository, "update-server-info")
    with serve_directory(repository, Handler) as url:
        tree = export_head(repository, f"{url.replace('//', '//me:hunter2@')}/.git", submodules=False)
    assert (tree / "answer.cpp").read_bytes() == (repository / "answer.cpp").read_bytes()
    output = capsys.readouterr().err
    assert "retry 3 of 12" in output
    assert "hunter2" not in output


def test_errors_name_their_cause(repository, tmp_path, monkeypatch):
    with pytest.raises(InvalidInputError, match="has no tag or branch v9"):
        resolve_git_tag(str(repository), "v9")
    with pytest.raises(InvalidInputError, match="does not have 1111"):
        export_git_tree(Source(git=str(repository), commit="1" * 40), "1" * 40)
    run_git(repository, "commit", "--quiet", "--allow-empty", "--message=Second commit")
    with pytest.raises(InvalidInputError, match=r"v1\.0 of .* is at"):
        export_head(repository, tag="v1.0")
    with pytest.raises(MissingPrerequisiteError, match="does not appear to be a git repository"):
        resolve_git_tag(str(tmp_path / "absent"), "v1.0")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingPrerequisiteError, match="needs git"):
        resolve_git_tag(str(repository), "v1.0")
