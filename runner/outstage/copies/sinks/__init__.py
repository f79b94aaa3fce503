"""A sink moves files and decides nothing. Erasing, hiding and pruning work on copies, so a new sink gets them all."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Protocol

from outstage.copies.sinks.stores import Bucket, Folder


class Sink(Protocol):
    """One workspace's location. Any method may raise, which fails that location alone."""

    def check(self) -> None:
        """Raises if a write is sure to fail. It writes nothing."""

    def read_manifest(self) -> bytes | None:
        """The manifest that a reader would get now."""

    def put(self, path: str, file: Path) -> None:
        """Stores a file, which no manifest lists yet."""

    def commit(self, manifest: bytes) -> None:
        """Replaces the manifest in one step."""

    def withdraw(self, paths: Collection[str]) -> int:
        """Deletes these, of which one may be manifest.json. Returns how many were there."""


# By a location's scheme. Each is called with the whole URL.
SINKS: dict[str, Callable[[str], Sink]] = {"s3": Bucket, "gs": Bucket, "az": Bucket}


def open_sink(location: str, project: Path) -> Sink:
    scheme, is_url, _ = location.partition("://")
    return SINKS[scheme](location) if is_url else Folder(project / location, project)
