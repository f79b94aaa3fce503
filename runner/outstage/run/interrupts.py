"""Ctrl-C and SIGTERM stop an export's work, but never the bookkeeping around it."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class Interrupts:
    def __init__(self) -> None:
        self.reason: str | None = None
        self.is_open = False

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Notes signals instead of dying of them."""
        handlers = {signal.SIGINT: self._on_interrupt, signal.SIGTERM: self._on_terminate}
        previous = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self.is_open = True
        try:
            self.check()
            yield
        finally:
            self.is_open = False

    @property
    def is_stopping(self) -> bool:
        return self.reason is not None and self.is_open

    def check(self) -> None:
        """Drivers turn an interrupt into an ordinary error; this turns it back."""
        if self.is_stopping:
            raise KeyboardInterrupt

    def note(self, reason: str = "The run was interrupted by Ctrl-C.") -> str:
        self.reason = self.reason or reason
        return self.reason

    def stop(self, reason: str) -> None:
        """Stops the work from any thread. SIGINT is the signal on which the Snowflake connector cancels its query."""
        self.note(reason)
        if self.is_open:
            os.kill(os.getpid(), signal.SIGINT)

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        self.note()
        self.check()

    def _on_terminate(self, number: int, frame: FrameType | None) -> None:
        self.stop("The run was interrupted by SIGTERM.")
