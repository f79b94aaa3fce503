"""Acknowledged batches on their way to the ledger. A commit for each would take longer than a quick API does."""

import time
from dataclasses import dataclass

from outstage.run import clock
from outstage.run.api import Api
from outstage.run.types import Outbox

# Between them, these bound what a killed run sends again.
BATCH_LIMIT = 10
LONGEST_WAIT_SECONDS = 0.5


@dataclass
class Span:
    """Adjacent places of the outbox."""

    first: int
    last: int
    is_tried: bool = False


class Receipts:
    def __init__(self, api: Api, outbox: Outbox) -> None:
        self._api, self._outbox = api, outbox
        self._spans: list[Span] = []
        self._batches = 0
        self._deadline = 0.0

    def add(self, first: int, last: int) -> None:
        if not self._spans:
            self._batches, self._deadline = 0, time.monotonic() + LONGEST_WAIT_SECONDS
        self._batches += 1
        if self._spans and self._spans[-1].last + 1 == first:
            self._spans[-1].last = last
        else:
            self._spans.append(Span(first, last))

    def record_if_due(self) -> None:
        if self._batches >= BATCH_LIMIT or time.monotonic() >= self._deadline:
            self.record()

    def record(self) -> None:
        """Safe to call again after an interrupt."""
        while self._spans:
            span = self._spans[0]
            is_repeat, span.is_tried = span.is_tried, True
            self._api.acknowledge_events(self._outbox, span.first, span.last, clock.now(), is_repeat)
            del self._spans[0]
