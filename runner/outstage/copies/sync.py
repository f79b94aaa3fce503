"""The one sync of files: compares each location with what it may and should hold, and has the writer mend it."""

from collections.abc import Collection, Mapping

from outstage.copies import ownership
from outstage.copies.encoding import clear_scratch
from outstage.copies.listing import Offer, next_listing
from outstage.copies.places import Place, resolved_places
from outstage.copies.records import Location, read_locations, save_locations
from outstage.copies.visits import Visits
from outstage.copies.writer import sweep, write
from outstage.run.session import Run

FOREIGN = (
    "{} holds a manifest.json that this state did not write, so it was left as it is. "
    "Choose another location or, if nothing else uses this one, empty it."
)


class Files:
    """Every segment's places and locations, as they are now. Make a new one after a macro has changed the state."""

    def __init__(self, run: Run) -> None:
        session, given = run.session, run.api.given_places()
        self.run, self.visits, self.locations = run, Visits.of(run), read_locations(run)
        self._untrusted = [name for name in session.segments if name not in given["trusted"]]
        self._target = session.settings["target"]
        self.places = ownership.with_clashes(resolved_places(session, given["places"]), self.locations, self._untrusted)
        self._claimants = ownership.claimants(self.places, self.locations, self._untrusted)

    def record(self) -> None:
        save_locations(self.run, self.follow_places())

    def follow_places(self) -> list[Location]:
        """Makes the records follow the places. Returns those that change."""
        writing = [name for name, segment in self.run.session.segments.items() if segment["writes_files"]]
        return list(ownership.record_places(self.places, self.locations, self._untrusted, writing, self._target))

    def sync(self, offers: Mapping[str, Offer] | None = None, drops_retired: bool = False) -> None:
        """Withdraws what is narrowed, at any location of this target, and publishes the `offers`, by location."""
        self.record()
        offers, leaving = offers or {}, self._handovers()
        for name, location in self.locations.items():
            for file in location.files:
                if name in leaving or (drops_retired and file.is_retired and name in self._claimants):
                    file.is_narrowed, file.source = True, None
        due = self._due(offers, leaving)
        if not due:
            return
        if not self.run.dry_run:
            clear_scratch(self.run)

        seen = self.visits.look(due)
        foreign = self.follow(seen)
        listings = {}
        for name in seen.keys() - foreign:
            location, place = due[name], self._claimants.get(name)
            files = next_listing(location, None if name in leaving else offers.get(name), self.run.now)
            # A former location that has vanished is not made again.
            if files is not None and (place or seen[name]):
                listings[name] = (place if place and name not in leaving else location).workspace_id, files
        if listings:
            write(self.run, self.visits, due, listings)
        unwritten = self.visits.failures.keys() - foreign
        sweep(self.visits, {name: each for name, each in due.items() if name in seen or each.is_narrowed}, unwritten)
        if emptied := [name for name in leaving if name in due and name not in self.visits.failures]:
            self.run.api.remember_clients(emptied)
        for name in emptied:
            _hand_over(due[name], leaving[name])
        save_locations(self.run, due.values())

    def _handovers(self) -> dict[str, Place]:
        return {
            name: place
            for name, place in self._claimants.items()
            if (self.locations[name].segment, self.locations[name].owner) != (place.segment, place.owner)
        }

    def _due(self, offers: Mapping[str, Offer], leaving: Collection[str]) -> dict[str, Location]:
        """The locations whose manifests must be looked at. One that has failed in this command is left alone."""
        narrowed_owners = {location.owner for location in self.locations.values() if location.is_narrowed}

        def is_due(name: str, location: Location) -> bool:
            # A folder may have moved with its narrowed files.
            may_have_moved = name in self._claimants and not location.manifests and location.owner in narrowed_owners
            if location.is_narrowed or name in leaving or may_have_moved:
                return True
            # A folder costs no request, and may be missing from this machine.
            is_unsure = location.claimed_by or "://" not in name
            return name in offers and bool(is_unsure or next_listing(location, offers[name], self.run.now))

        return {
            name: location
            for name, location in self.locations.items()
            if location.target_name == self._target and name not in self.visits.failures and is_due(name, location)
        }

    def follow(self, seen: Mapping[str, str | None]) -> set[str]:
        """Makes the records follow the manifests that were seen. Returns the locations that hold a foreign one."""
        written = {
            (location.segment, location.owner, digest): location
            for location in self.locations.values()
            for digest in (location.manifest_sha256, location.claimed_sha256)
        }
        foreign = set()
        for name, digest in seen.items():
            location = self.locations[name]
            if digest is None or digest in location.manifests:
                location.follow(digest, self.run.now)
            elif original := written.get((location.segment, location.owner, digest)):
                location.adopt(original, digest)
            else:
                foreign.add(name)
                self.visits.failures[name] = FOREIGN.format(name)
                location.claimed_by = self.run.id if location.manifest_sha256 else location.claimed_by
        return foreign

    def unfinished(self) -> dict[str, str]:
        """Why each location that still holds more than it may does so."""
        return {
            name: self.visits.failures.get(name)
            or f"{name} holds files that must go, and the target {location.target_name} wrote them. "
            f"To delete them: outstage run --target {location.target_name}"
            for name, location in self.locations.items()
            if location.is_narrowed
        }


def _hand_over(location: Location, place: Place) -> None:
    location.segment, location.workspace_id, location.loaded_at = place.segment, place.workspace_id, None
    location.schema_name, location.client_id = place.owner
