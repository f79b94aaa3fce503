"""What the exports read: `outstage run --build` builds it, and a failed dataset spoils what reads its events."""

from collections.abc import Sequence
from contextlib import suppress

from outstage.errors import MacroError, Refused
from outstage.project.building import EVENTS, HOOKS, Failure
from outstage.run.destinations import destinations_of, purge_files, take_away
from outstage.run.session import Run


def event_readers(run: Run, segment: str) -> list[str]:
    """The segment's objects whose models read the events."""
    models = run.api.stage_models(segment)
    return [name for name, node_id in models.items() if EVENTS in run.session.project.upstream([node_id])]


class UpstreamBuilds:
    """One build before all exports, or one on each side of the ingestion if a segment reads what that writes."""

    def __init__(self, datasets: Sequence[str], segments: Sequence[str]) -> None:
        self._datasets, self._segments = datasets, segments
        self._inputs: dict[str, list[str]] = {}
        self._failures: dict[str, list[Failure]] = {}

    def build_for(self, name: str, run: Run) -> None:
        if name not in self._failures:
            self._build_with(name, run)
        needs = {HOOKS, *run.session.project.upstream(self._inputs[name])}
        if failure := next((failure for failure in self._failures[name] if failure.subjects & needs), None):
            if (segment := run.session.segments.get(name)) and segment["publishes"]:
                self._apply_sound_registry(name, run)
            raise Refused(failure.message)

    def _build_with(self, name: str, run: Run) -> None:
        project, exports = run.session.project, [*self._datasets, *self._segments]
        self._inputs = self._inputs or {export: run.api.export_inputs(export) for export in exports}
        if any(project.needs_events(self._inputs[segment]) for segment in self._segments):
            exports = list(self._datasets if name in self._datasets else self._segments)
        node_ids = {node_id for export in exports for node_id in self._inputs[export]}
        failures = project.build(node_ids, name in self._datasets, lambda activity: run.progress(activity, 0, None))
        self._failures |= dict.fromkeys(exports, failures)
        run.session.prepare_connection()
        run.session.cache.pop("registries", None)

    def _apply_sound_registry(self, segment: str, run: Run) -> None:
        """A workspace that changed hands is emptied, and a hidden column purged, though its stage did not build."""
        registry = run.session.project.upstream(run.api.export_inputs(segment, with_stage=False))
        with suppress(MacroError):  # The build's failure is the one to report.
            if not any(failure.subjects and failure.involved <= registry for failure in self._failures[segment]):
                applied, purged = take_away(run, segment)
                for destination in destinations_of(run, segment, applied, purged=purged):
                    destination.prepare()
            else:
                run.api.purge_hidden(segment)
                purge_files(run)
