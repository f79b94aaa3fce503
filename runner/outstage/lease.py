"""One writer at a time. DuckDB's file lock sees to that; Snowflake needs a lease that a live run renews."""

import contextvars
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from outstage.clock import time_text
from outstage.errors import Busy, MacroError
from outstage.session import Run, Session, new_run_id

RENEWALS_PER_LEASE = 4


def holder_name() -> str:
    return f"PID {os.getpid()} on {socket.gethostname()}"


@contextmanager
def leased(session: Session) -> Iterator[None]:
    seconds = session.settings["lease_seconds"]
    if seconds is None:
        yield
        return

    token = new_run_id()
    lease = Run(session).api.claim_lease(token, holder_name())
    if lease["token"] != token:
        raise Busy(
            f"Another run holds the warehouse: {lease['holder']}. Try again when it ends. "
            f"If it is dead, its lease expires at {time_text(lease['expires_at'].replace(microsecond=0))}."
        )

    finished = threading.Event()
    # dbt keeps its invocation in context variables, which a new thread lacks.
    renewer = threading.Thread(target=contextvars.copy_context().run, args=(_renew, session, token, seconds, finished))
    renewer.start()
    try:
        yield
    finally:
        finished.set()
        renewer.join()
        with suppress(MacroError):  # It expires by itself.
            Run(session).api.release_lease(token)


def _renew(session: Session, token: str, seconds: int, finished: threading.Event) -> None:
    interval = seconds / RENEWALS_PER_LEASE
    renewed = time.monotonic()
    while not finished.wait(interval):
        asked = time.monotonic()
        # A renewal may fail for a moment, as while dbt swaps its adapter for --build.
        with suppress(Exception):
            session.prepare_connection()
            if Run(session).api.claim_lease(token, holder_name(), is_renewal=True)["token"] != token:
                break
            renewed = asked
        if time.monotonic() + interval >= renewed + seconds:
            break
    if not finished.is_set():
        session.interrupts.stop("The run lost its lease on the warehouse, and stopped. Run it again.")
