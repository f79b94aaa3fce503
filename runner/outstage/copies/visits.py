"""Works on many locations at once, and keeps their failures apart."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from outstage.copies.stores import Bucket, Folder, Stores, cause_of
from outstage.copies.types import PlanEntry, StoredFile
from outstage.run.session import Run

THREADS = 8

Result = TypeVar("Result")
Located = TypeVar("Located", PlanEntry, StoredFile)
Store = Folder | Bucket


def by_location(rows: Iterable[Located]) -> defaultdict[str, list[Located]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["location"]].append(row)
    return grouped


class Visits:
    def __init__(self, run: Run) -> None:
        self._run, self._stores = run, Stores(run.session.project.folder)
        # The first failure of each location.
        self.failures: dict[str, str] = {}

    def each(
        self, label: str, verb: str, locations: Collection[str], work: Callable[[str, Store], Result]
    ) -> dict[str, Result]:
        """Returns the results of those that did not fail. `work` is on another thread, and may call no macro."""
        results = {}
        pool = ThreadPoolExecutor(THREADS)
        try:
            futures = {
                location: pool.submit(lambda at: work(at, self._stores.open(at)), location) for location in locations
            }
            for done, (location, future) in enumerate(futures.items()):
                self._run.progress(label, done, len(futures))
                try:
                    results[location] = future.result()
                except Exception as error:
                    self.failures.setdefault(location, f"Cannot {verb} {location}: {cause_of(error)}")
        finally:
            pool.shutdown(cancel_futures=True)
        return results
