"""The retry policy for transient network errors."""

import os
import threading
from contextlib import suppress

lazy import urllib3

from buildkit.console import format_duration, print_status
from buildkit.errors import InvalidInputError, MissingPrerequisiteError

TRANSIENT_STATUS_CODES = (408, 429, *range(500, 600))

# With the two values below, the delays add up to 4 minutes.
_DEFAULT_RETRY_COUNT = 12
_BACKOFF_FACTOR_SECONDS = 1.0
_MAX_BACKOFF_SECONDS = 30
_MAX_RETRY_AFTER_SECONDS = 900


def get_retry_count() -> int:
    value = os.environ.get("BUILDKIT_RETRIES") or str(_DEFAULT_RETRY_COUNT)
    if not value.isdecimal():
        raise InvalidInputError(f"BUILDKIT_RETRIES must be a non-negative integer, not {value!r}")
    return int(value)


class Backoff:
    """Drives urllib3's Retry from outside a connection pool.

    A pool would repeat the identical request, ignore errors in the response body, and sleep silently.
    """

    def __init__(self, description: str, cancellation: threading.Event | None = None) -> None:
        self._description = description
        self._cancellation = cancellation or threading.Event()
        self.reset()

    def reset(self) -> None:
        self._retry = urllib3.Retry(
            total=get_retry_count(), backoff_factor=_BACKOFF_FACTOR_SECONDS, backoff_max=_MAX_BACKOFF_SECONDS
        )

    def wait_for_retry(self, reason: str, retry_after_header: str = "") -> None:
        """Sleeps until the next attempt is due or the event is set. Raises if no retry remains."""
        try:
            self._retry = self._retry.increment()
        except urllib3.exceptions.MaxRetryError:
            raise self._create_error(reason) from None
        delay_seconds = self._retry.get_backoff_time()
        with suppress(urllib3.exceptions.InvalidHeader):
            delay_seconds = max(delay_seconds, self._retry.parse_retry_after(retry_after_header))
        if delay_seconds > _MAX_RETRY_AFTER_SECONDS:
            raise self._create_error(f"{reason}, with Retry-After: {retry_after_header}")
        if not self._cancellation.is_set():
            print_status(
                f"  {self._description}: {reason}; "
                f"retry {len(self._retry.history)} of {get_retry_count()} in {format_duration(delay_seconds)}"
            )
        self._cancellation.wait(delay_seconds)

    def _create_error(self, reason: str) -> MissingPrerequisiteError:
        return MissingPrerequisiteError(
            f"cannot download {self._description}: {reason}",
            "Check the connection and run the same command again: it resumes.",
        )
