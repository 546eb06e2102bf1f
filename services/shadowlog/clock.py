"""Wall time, as the record writes it."""

from datetime import UTC, datetime


def written(moment: datetime | None = None) -> str:
    """RFC 3339 in UTC, to the millisecond."""
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds")[:-6] + "Z"
