import pytest

from buildkit.fetching import retry


@pytest.fixture
def cache_directory(tmp_path, monkeypatch):
    """An empty cache, with the default retry count and a backoff that is 1000 times shorter."""
    monkeypatch.setenv("BUILDKIT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("BUILDKIT_RETRIES", raising=False)
    monkeypatch.setattr(retry, "_BACKOFF_FACTOR_SECONDS", retry._BACKOFF_FACTOR_SECONDS / 1000)
    monkeypatch.setattr(retry, "_MAX_BACKOFF_SECONDS", retry._MAX_BACKOFF_SECONDS / 1000)
    return tmp_path / "cache"
