"""The URLs of OUTSTAGE_ALERT_URLS, and the only use of Apprise."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from outstage.alerts.calls import call_all
from outstage.alerts.message import Message
from outstage.wrapping import echo

if TYPE_CHECKING:
    from apprise import Apprise

VARIABLE = "OUTSTAGE_ALERT_URLS"
DEADLINE_SECONDS = 20.0
UNREADABLE = "Apprise cannot read it"


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    position: int

    def __str__(self) -> str:
        return f"URL {self.position} of {VARIABLE}"

    @cached_property
    def key(self) -> str:
        """Its name in the warehouse. A slow hash, since the URL's only secret may be a password."""
        return hashlib.pbkdf2_hmac("sha256", os.fsencode(self.url), b"outstage alerts", 100_000, dklen=6).hex()


def given_endpoints() -> list[Endpoint]:
    urls = os.environ.get(VARIABLE, "").split()
    return [Endpoint(url, urls.index(url) + 1) for url in dict.fromkeys(urls)]


def endpoint_warnings() -> list[str]:
    """For `outstage validate`. Nothing is sent."""
    endpoints = given_endpoints()
    troubles = call_all([partial(_check, endpoint) for endpoint in endpoints], DEADLINE_SECONDS) if endpoints else []
    return [
        f"{endpoint} will get no alerts: {trouble}. {_advice(endpoint)}"
        for endpoint, trouble in zip(endpoints, troubles, strict=True)
        if trouble
    ]


def send(messages: Mapping[Endpoint, Message]) -> list[Endpoint]:
    """Returns the endpoints that took their message."""
    troubles = call_all([partial(_notify, *pair) for pair in messages.items()], DEADLINE_SECONDS)
    outcomes = dict(zip(messages, troubles, strict=True))
    for endpoint, trouble in outcomes.items():
        if trouble:
            echo(f"warning: The alert to {endpoint} was not sent: {trouble}.", colour="yellow", err=True)
    return [endpoint for endpoint, trouble in outcomes.items() if not trouble]


def _advice(endpoint: Endpoint) -> str:
    is_web = endpoint.url.lower().startswith("http")
    return "For a webhook, write json:// for http:// and jsons:// for https://." if is_web else "Correct it."


def _check(endpoint: Endpoint) -> str | None:
    return None if _notifier(endpoint) else UNREADABLE


def _notify(endpoint: Endpoint, message: Message) -> str | None:
    if not (notifier := _notifier(endpoint)):
        return UNREADABLE
    # Declared as text, it is escaped for a service that reads HTML or Markdown.
    is_sent = notifier.notify(message.body, message.title, message.severity, body_format="text")
    return None if is_sent else "it is unreachable, or refused it"


def _notifier(endpoint: Endpoint) -> "Apprise | None":
    from apprise import Apprise, AppriseAsset, OverflowMode  # With its plugins, it takes a second to load.

    # With either setting at its default, Apprise sends from a pool whose threads Python waits for at exit.
    notifier = Apprise(asset=AppriseAsset(app_id="Outstage", async_mode=False, service_timeout=0))
    if not notifier.add(endpoint.url):
        return None
    for service in notifier:
        # A service that refuses a long message would refuse it from every later run too.
        if service.overflow_mode == OverflowMode.UPSTREAM:
            service.overflow_mode = OverflowMode.TRUNCATE
    return notifier
