"""`outstage run --build`: the user's models, built just before the exports that read them."""

from collections.abc import Sequence
from contextlib import suppress

from outstage.destinations import destinations_of, purge_files, take_away
from outstage.errors import MacroError, Refused
from outstage.session import Run, Session


class UpstreamBuilds:
    """At most two dbt builds, since a stage model may read the events that the datasets write."""

    def __init__(self, session: Session, phases: Sequence[Sequence[str]]) -> None:
        self._needs = {
            name: session.project.upstream(Run(session).api.export_inputs(name)) for phase in phases for name in phase
        }
        self._waiting: list[set[str]] = []
        for phase in phases:
            needed = set[str]().union(*(self._needs[name] for name in phase)).difference(*self._waiting)
            self._waiting += [needed] if needed else []
        self._has_started = False
        self._failures: dict[str, str] = {}

    def build_for(self, name: str, run: Run) -> None:
        needs = self._needs[name]
        while any(needs & nodes for nodes in self._waiting):
            nodes = self._waiting.pop(0)
            hooks = {"on-run-start": not self._has_started, "on-run-end": not self._waiting}
            self._has_started = True
            self._failures |= run.session.project.build(
                nodes,
                {hook for hook, fires in hooks.items() if fires},
                lambda activity: run.progress(activity, 0, None),
            )
            run.session.prepare_connection()
            run.session.cache.pop("registries", None)
        if failed := sorted(needs.intersection(self._failures)):
            if (segment := run.session.segments.get(name)) and segment["publishes"]:
                self._apply_sound_registry(name, run)
            raise Refused(self._failures[failed[0]])

    def _apply_sound_registry(self, segment: str, run: Run) -> None:
        """A workspace that changed hands is emptied, and a hidden column purged, though its stage did not build."""
        registry = run.session.project.upstream(run.api.export_inputs(segment, with_stage=False))
        with suppress(MacroError):  # The build's failure is the one to report.
            if registry.isdisjoint(self._failures):
                applied, purged = take_away(run, segment)
                for destination in destinations_of(run, segment, applied, purged=purged):
                    destination.prepare()
            else:
                run.api.purge_hidden(segment)
                purge_files(run)
