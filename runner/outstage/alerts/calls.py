"""Calls to URLs that are secret, and to servers that may never answer."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Sequence

# Returns what went wrong, in words that hold nothing of the URL, or None.
Call = Callable[[], str | None]


def call_all(calls: Sequence[Call], seconds: float) -> list[str | None]:
    """Makes the calls at once, and returns what went wrong with each. Those that are late are left behind."""
    _silence_libraries()
    troubles: list[str | None] = [f"it did not answer within {seconds:g} seconds"] * len(calls)

    def make(place: int) -> None:
        try:
            troubles[place] = calls[place]()
        except Exception as error:  # Its text may quote the URL.
            troubles[place] = type(error).__name__

    # Python would wait for a pool's threads at exit, but not for daemons.
    threads = [threading.Thread(target=make, args=(place,), daemon=True) for place in range(len(calls))]
    deadline = time.monotonic() + seconds
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    return list(troubles)


def _silence_libraries() -> None:
    """They log URLs. This is never undone, since a call that was left behind may log at any time."""
    for name in ("apprise", "urllib3", "oauthlib", "requests_oauthlib"):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [logging.NullHandler()], False
    warnings.filterwarnings("ignore", module="urllib3|apprise")
