"""Lengths of time, as people type and read them."""

import re
from datetime import datetime

from outstage.errors import BadSetup

MINUTE, HOUR, DAY = 60, 3600, 86400
UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
TERM = r"([0-9]{1,9})([wdhms])\s*"


def parse_seconds(text: str, source: str) -> int:
    spelled = text.strip().lower()
    if re.fullmatch(f"(?:{TERM})+", spelled) and (
        seconds := sum(int(count) * UNITS[unit] for count, unit in re.findall(TERM, spelled))
    ):
        return seconds
    raise BadSetup(
        f"{source} must be a whole number above 0 with a unit (s, m, h, d or w), such as 90m, 2h or 1d, not {text!r}."
    )


def age_seconds(moment: datetime | None, now: datetime) -> int | None:
    return None if moment is None else max(0, int((now - moment).total_seconds()))


def duration_text(seconds: int) -> str:
    """The largest unit and the one after it, such as 2d 3h."""
    counts = {"d": seconds // DAY, "h": seconds % DAY // HOUR, "m": seconds % HOUR // MINUTE}
    units = "dh" if seconds >= DAY else "hm"
    return " ".join(f"{counts[unit]}{unit}" for unit in units if counts[unit]) or f"{seconds}s"


def ago(moment: datetime | None, now: datetime) -> str:
    seconds = age_seconds(moment, now)
    if seconds is None:
        return "never"
    return "just now" if seconds < MINUTE else f"{duration_text(seconds)} ago"


def minute_text(moment: datetime) -> str:
    return moment.isoformat(" ", "minutes")


def moment_text(moment: datetime | None, now: datetime) -> str:
    return f"{minute_text(moment)} ({ago(moment, now)})" if moment else "never"
