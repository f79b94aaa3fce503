"""OUTSTAGE_HEARTBEAT_URL, which is called as Healthchecks expects."""

import os
import re
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from outstage.alerts.calls import call_all
from outstage.wrapping import echo

VARIABLE = "OUTSTAGE_HEARTBEAT_URL"
DEADLINE_SECONDS = 10.0
WEB_URL = re.compile(r"https?://[^/?#]", re.IGNORECASE)
# Healthchecks answers 200 even for a check that it does not have.
IGNORED = re.compile(rb"OK \((not found|rate limited)\)")
NOT_WEB = "it is not an http or https URL"

Signal = Literal["start", "success", "fail"]


def given_url() -> str:
    return os.environ.get(VARIABLE, "").strip()


def heartbeat_warnings() -> list[str]:
    """For `outstage validate`. Nothing is called."""
    is_wrong = given_url() and not WEB_URL.match(given_url())
    return [f"{VARIABLE} will not be called: {NOT_WEB}. Correct it."] if is_wrong else []


def beat(signal: Signal) -> None:
    if url := given_url():
        (trouble,) = call_all([partial(_call, url, signal)], DEADLINE_SECONDS)
        if trouble:
            echo(f"warning: The {signal} call to {VARIABLE} failed: {trouble}.", colour="yellow", err=True)


def _call(url: str, signal: Signal) -> str | None:
    import requests

    parts = urlsplit(url)
    if not WEB_URL.match(url):
        return NOT_WEB
    if signal != "success":
        url = parts._replace(path=f"{parts.path.rstrip('/')}/{signal}").geturl()
    with requests.get(url, timeout=DEADLINE_SECONDS, stream=True) as reply:
        if not reply.ok:
            return f"HTTP {reply.status_code}"
        ignored = IGNORED.match(reply.raw.read(64, decode_content=True))
        return f"the monitor ignored it ({ignored[1].decode()})" if ignored else None
