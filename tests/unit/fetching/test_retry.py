import threading

import pytest

from buildkit.errors import InvalidInputError, MissingPrerequisiteError
from buildkit.fetching.retry import Backoff


class RecordingEvent(threading.Event):
    total_wait_seconds = 0

    def wait(self, timeout):
        self.total_wait_seconds += timeout


@pytest.mark.parametrize("retry_after", ["", "0", "1"])
def test_default_retries_last_four_minutes_even_with_a_short_retry_after(monkeypatch, retry_after):
    monkeypatch.delenv("BUILDKIT_RETRIES", raising=False)
    event = RecordingEvent()
    backoff = Backoff("file", event)
    with pytest.raises(MissingPrerequisiteError, match="cannot download file: HTTP 503"):
        for _ in range(100):
            backoff.wait_for_retry("HTTP 503", retry_after)
    assert event.total_wait_seconds == pytest.approx(240, abs=1)


def test_invalid_retry_count_is_rejected(monkeypatch):
    monkeypatch.setenv("BUILDKIT_RETRIES", "-1")
    with pytest.raises(InvalidInputError, match="BUILDKIT_RETRIES"):
        Backoff("file")
