"""One row of the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from benchmarks.lab import Lab
from benchmarks.side import Sample, Timed


@dataclass(frozen=True)
class Case:
    name: str
    work: str
    subject: Callable[[Lab], Timed]
    against: str = ""
    peer: Callable[[Lab], Timed] | None = None
    # The highest ratio of subject to peer that holds or, without a peer, the subject's highest figure.
    target: float | None = None
    compares: Literal["seconds", "cpu_seconds", "statements"] = "seconds"
    # Neighbours in one heat take turns together, so that a side which they share is timed once.
    heat: str = ""
    # The highest ratio of their peak memory that holds.
    memory_target: float | None = None
    # Whatever --repeats says.
    runs_once: bool = False

    def figure(self, subject: Sample, peer: Sample | None) -> float:
        return float(getattr(subject, self.compares) / (getattr(peer, self.compares) if peer else 1))

    def holds(self, subject: Sample, peer: Sample | None) -> bool:
        if peer and self.memory_target and subject.peak_bytes > self.memory_target * peer.peak_bytes:
            return False
        return self.target is None or self.figure(subject, peer) <= self.target
