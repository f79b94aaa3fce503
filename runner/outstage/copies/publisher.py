"""Brings locations up to date, in an order that is safe to kill anywhere.

The state lists a file before it is written, and a manifest before it is put. So whichever manifest a later run finds,
it knows which files that one needs, and deletes the rest.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Literal

from outstage.copies.encoding import Encoder, clear_scratch, encoder_for
from outstage.copies.manifest import manifest_of
from outstage.copies.places import resolved_places
from outstage.copies.stores import MANIFEST, digest_of
from outstage.copies.types import FileOutcome, FilePlan, FileRequest, LocationProblem, ManifestEntry, PlanEntry
from outstage.copies.visits import Store, Visits, by_location
from outstage.run import clock
from outstage.run.session import Run
from outstage.run.types import Relation


class Publisher:
    def __init__(self, run: Run, wanted: Relation) -> None:
        self._run, self._api, self._wanted = run, run.api, wanted
        self._visits = Visits(run)
        self._bytes: Counter[str] = Counter()
        self._pretended: dict[str, bytes] = {}  # The manifests that a dry run would have put.
        self.failures = self._visits.failures

    def outcomes(self) -> list[FileOutcome]:
        return [
            (location, self._bytes[location], self.failures.get(location))
            for location in {*self._bytes, *self.failures}
        ]

    def include(self, outcomes: Sequence[FileOutcome]) -> None:
        """Counts earlier work of this run. A location that failed there is left alone."""
        for location, byte_count, failure in outcomes:
            self._bytes[location] += byte_count
            if failure:
                self.failures[location] = failure

    def check(self, locations: Sequence[str]) -> dict[str, str]:
        writable = self._visits.each("checking locations", "write to", locations, lambda _, store: store.check())
        self._refuse(self._api.check_sightings(self._wanted, list(self._sightings(writable).items())))
        return self.failures

    def withdraw(self, kind: Literal["handover", "prune"]) -> None:
        if not self._run.dry_run:
            clear_scratch(self._run)
        if self._apply({"kind": kind, "wanted": self._wanted, "failed": list(self.failures)}):
            self._api.hand_over_locations(self._wanted, list(self.failures))

    def purge(self, listed: Relation) -> None:
        """Tainted files go before anything new is written. Then the tables that were `listed` come back, clean."""
        clear_scratch(self._run)
        self._apply({"kind": "purge", "wanted": self._wanted, "failed": []})
        places = resolved_places(self._run.session, self._api.given_places())
        # One at a time, since a plan knows a snapshot by its table's name, which segments may share.
        for segment in dict.fromkeys(place.segment for place in places):
            request = FileRequest(kind="restore", wanted=self._wanted, failed=list(self.failures))
            self._apply({**request, "listed": listed, "segment": segment, "places": places})

    def publish(self, is_full: bool, workspaces: Sequence[str], load_failures: Relation) -> None:
        request = FileRequest(kind="load", wanted=self._wanted, failed=list(self.failures))
        self._apply({**request, "is_full": is_full, "workspaces": workspaces, "failures": load_failures})

    def _apply(self, request: FileRequest) -> bool:
        """Returns whether any location was due."""
        rows = self._api.due_locations(request)
        seen = self._sightings([row["location"] for row in rows])
        due = {
            location: seen[location]
            for row in rows
            if (location := row["location"]) in seen and (row["is_due"] or seen[location] != row["manifest_sha256"])
        }
        if not due:
            return False
        self._refuse(self._api.record_sightings(self._wanted, list(due.items())))
        self._sweep([location for location in due if location not in self.failures])

        plan = self._api.claim_files({**request, "failed": list(self.failures)})
        if plan["entries"]:
            manifests = self._claim_manifests(plan, self._write_files(plan))
            arrived = self._put_manifests(manifests)
            sightings = [(location, digest_of(manifests[location])) for location in arrived]
            self._api.record_sightings(self._wanted, sightings, is_withdrawal=request["kind"] != "load")
            self._sweep(by_location(plan["entries"]))
        return True

    def _sightings(self, locations: Collection[str]) -> dict[str, str | None]:
        def look(location: str, store: Store) -> str | None:
            return digest_of(self._pretended.get(location) or store.read_manifest())

        return self._visits.each("reading manifests", "read", locations, look)

    def _refuse(self, problems: Sequence[LocationProblem]) -> None:
        self.failures.update({problem["location"]: problem["problem"] for problem in problems})

    def _write_files(self, plan: FilePlan) -> dict[str, list[PlanEntry]]:
        """Returns the entries of each location that now has all its files."""
        entries = by_location(plan["entries"])
        if self._run.dry_run:
            return entries
        with encoder_for(self._run, plan) as encoder:
            written = self._visits.each(
                "writing files", "write to", entries, lambda location, store: _upload(entries[location], encoder, store)
            )
        self._bytes.update(written)
        return {location: entries[location] for location in written}

    def _claim_manifests(self, plan: FilePlan, entries: dict[str, list[PlanEntry]]) -> dict[str, bytes]:
        now = clock.now()
        manifests = {location: manifest_of(listed, self._run.id, now) for location, listed in entries.items()}
        rows = [
            ManifestEntry(location, digest, e["table_name"], e["column_types"], e["byte_count"], e["sha256"])
            for location, manifest in manifests.items()
            if (digest := digest_of(manifest))
            for e in entries[location]
        ]
        self._api.claim_manifests(plan["table"], rows)
        return manifests

    def _put_manifests(self, manifests: dict[str, bytes]) -> Collection[str]:
        if self._run.dry_run:
            self._pretended |= manifests
            return manifests
        arrived = self._visits.each(
            "writing manifests", "write to", manifests, lambda location, store: store.put(MANIFEST, manifests[location])
        )
        self._bytes.update({location: len(manifests[location]) for location in arrived})
        return arrived

    def _sweep(self, locations: Collection[str]) -> None:
        if not self._run.dry_run:
            litter = by_location(self._api.litter())
            locations = self._visits.each(
                "deleting old files",
                "delete old files in",
                locations,
                lambda location, store: store.delete(file["path"] for file in litter.get(location, [])),
            )
        self._api.forget_litter(list(locations))


def _upload(entries: Sequence[PlanEntry], encoder: Encoder, store: Store) -> int:
    """Writes a location's new files, completes their entries, and returns their bytes."""
    total = 0
    for path, group in groupby((entry for entry in entries if entry["must_write"]), lambda entry: entry["path"] or ""):
        tables = list(group)
        with encoder.encoded(tables) as encoded:
            store.put(path, encoded.file)
        for entry in tables:
            entry["byte_count"], entry["sha256"] = encoded.byte_count, encoded.sha256
            entry["column_types"] = encoded.column_types[entry["table_name"]]
        total += encoded.byte_count
    return total
