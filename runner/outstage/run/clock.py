"""Times in the runner are UTC without a zone, as in Outstage's tables."""

import os
from datetime import UTC, datetime

from outstage.errors import BadSetup


def parse_time(text: str, source: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise BadSetup(
            f"{source} must be an ISO 8601 date or time, such as 2026-03-04 or 2026-03-04T10:00:00Z, not {text!r}."
        ) from None


def now() -> datetime:
    if given := os.environ.get("OUTSTAGE_NOW", "").strip():
        return parse_time(given, "OUTSTAGE_NOW")
    return datetime.now(UTC).replace(tzinfo=None)


def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def time_text(moment: datetime) -> str:
    return f"{moment.isoformat()}Z"


def short_text(moment: datetime) -> str:
    """The shortest spelling that --from and --to read back exactly."""
    return moment.date().isoformat() if moment == midnight(moment) else time_text(moment)
