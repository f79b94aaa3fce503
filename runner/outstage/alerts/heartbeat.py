"""OUTSTAGE_HEARTBEAT_URL, which is called as Healthchecks expects."""

import os
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from outstage.alerts.calls import call_all
from outstage.wrapping import echo

VARIABLE = "OUTSTAGE_HEARTBEAT_URL"
DEADLINE_SECONDS = 10.0

Signal = Literal["start", "success", "fail"]


def given_url() -> str:
    return os.environ.get(VARIABLE, "").strip()


def beat(signal: Signal) -> None:
    if url := given_url():
        (trouble,) = call_all([partial(_call, url, signal)], DEADLINE_SECONDS)
        if trouble:
            echo(f"warning: The {signal} call to {VARIABLE} failed: {trouble}.", colour="yellow", err=True)


def _call(url: str, signal: Signal) -> str | None:
    import requests

    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return "it is not an http or https URL"
    if signal != "success":
        url = parts._replace(path=f"{parts.path.rstrip('/')}/{signal}").geturl()
    with requests.get(url, timeout=DEADLINE_SECONDS, stream=True) as reply:  # The body is never read.
        return None if reply.ok else f"HTTP {reply.status_code}"
