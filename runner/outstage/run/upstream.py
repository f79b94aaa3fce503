"""What the exports read: `outstage run --build` builds it, and a failed dataset spoils what reads its events."""

from collections.abc import Sequence
from contextlib import suppress

from outstage.errors import MacroError, Refused
from outstage.project.building import EVENTS, HOOKS, Failure
from outstage.run.segments import withdraw
from outstage.run.session import Run


def event_readers(run: Run, segment: str) -> list[str]:
    """The segment's objects whose models read the events."""
    models = run.api.stage_models(segment)
    return [name for name, node_ids in models.items() if EVENTS in run.session.project.upstream(node_ids)]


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
                with suppress(MacroError):  # The build's failure is the one to report.
                    withdraw(run, name)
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
        run.done.clear()
        run.done["failed_registries"] = {
            segment: failure.message
            for segment in (run.session.segments if failures else [])
            for registry in [project.upstream(run.api.export_inputs(segment, with_stage=False))]
            for failure in failures
            if failure.subjects and failure.involved <= registry
        }
