"""The one place that reads the time of day. Call it as `clock.now()`, so that a test can replace it."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
