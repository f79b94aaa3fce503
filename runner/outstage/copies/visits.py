"""Works on many sinks at once, keeps their failures apart, and counts what a command has done to each."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from outstage.copies.manifest import digest_of
from outstage.copies.sinks import Sink, open_sink
from outstage.copies.sinks.stores import cause_of
from outstage.run.session import Run

THREADS = 8

Result = TypeVar("Result")


class Visits:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.failures: dict[str, str] = {}  # The first of each location.
        self.written_bytes: Counter[str] = Counter()
        self.deleted_files: Counter[str] = Counter()
        self._pretended: dict[str, bytes] = {}  # The manifests that a dry run would have committed.

    @classmethod
    def of(cls, run: Run) -> "Visits":
        """The command's, since any of its runs withdraws from every segment's locations."""
        visits: Visits = run.done.setdefault("visits", cls(run))
        visits._run = run
        return visits

    def look(self, locations: Collection[str]) -> dict[str, str | None]:
        """The digest of each one's manifest, or None if it has none."""
        return self.each(
            "reading manifests",
            "read",
            locations,
            lambda name, sink: digest_of(self._pretended.get(name) or sink.read_manifest()),
        )

    def commit(self, manifests: Mapping[str, bytes]) -> Collection[str]:
        if self._run.dry_run:
            self._pretended |= manifests
            return manifests
        arrived = self.each("writing manifests", "write to", manifests, lambda name, sink: sink.commit(manifests[name]))
        self.written_bytes.update({name: len(manifests[name]) for name in arrived})
        return arrived

    def withdraw(self, paths: Mapping[str, Collection[str]]) -> Collection[str]:
        if self._run.dry_run:
            return paths
        swept = self.each(
            "deleting old files", "delete old files in", paths, lambda name, sink: sink.withdraw(paths[name])
        )
        self.deleted_files.update(swept)
        return swept

    def each(
        self, label: str, verb: str, locations: Collection[str], work: Callable[[str, Sink], Result]
    ) -> dict[str, Result]:
        """Returns the results of those that did not fail. `work` is on another thread, and may call no macro."""
        results, project = {}, self._run.session.project.folder
        pool = ThreadPoolExecutor(THREADS)
        try:
            futures = {name: pool.submit(lambda at: work(at, open_sink(at, project)), name) for name in locations}
            for done, (location, future) in enumerate(futures.items()):
                self._run.progress(label, done, len(futures))
                try:
                    results[location] = future.result()
                except Exception as error:
                    self.failures.setdefault(location, f"Cannot {verb} {location}: {cause_of(error)}")
        finally:
            pool.shutdown(cancel_futures=True)
        return results
