"""Carries out an erasure: the warehouse, then the files, then what is left of a client that has gone."""

from dataclasses import dataclass, field

import click

from outstage.erase.pruning import drop_retired
from outstage.output import counted
from outstage.project import error_text
from outstage.run.destinations import purge_files
from outstage.run.jobs import add_warning, new_part
from outstage.run.session import Run
from outstage.run.types import ErasedPlace, ErasurePlan, Finding, Part, PruneChoice

UNFINISHED = "The erasure did not finish. Run it again, and see what it lists."


@dataclass
class Erasure:
    """One for all segments, since a hidden column is matched through the others."""

    run: Run
    plan: ErasurePlan
    client_id: str | None
    receipt: list[ErasedPlace] = field(default_factory=list)
    # May quote an erased value, as a warehouse's error can, so it is printed and never recorded.
    unfinished: list[str] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    is_tried: bool = False

    def part_of(self, segment: str) -> Part:
        """The first call does the work."""
        if not self.is_tried:
            self.is_tried, self.warnings = True, list(self.plan["warnings"])
            self.unfinished = ["It was interrupted."]
            try:
                self.unfinished = [*self.plan["unsearched"], *self._carry_out()]
            except Exception as error:
                self.run.session.interrupts.check()
                self.unfinished = [error.message if isinstance(error, click.ClickException) else error_text(error)]
        own = [place for place in self.receipt if place["segment"] == segment]
        rows = sum(place["row_count"] for place in own if place["kind"] == "snapshot")
        part = new_part(segment, UNFINISHED if self.unfinished else None, updated=bool(own), rows_erased=rows)
        for warning in self.warnings:
            add_warning(part, warning["code"], warning["message"])
        return part

    def _carry_out(self) -> list[str]:
        """Returns what is left undone."""
        from outstage.copies.encoding import clear_scratch

        api = self.run.api
        erased = api.erase(self.plan)
        self.receipt = erased["receipt"]
        clear_scratch(self.run)
        causes = [f"{failure['schema_name']}: {failure['message']}" for failure in erased["failures"]]
        causes += [failure for _, _, failure in purge_files(self.run) if failure]
        if emptied := erased["emptied"]:
            message = f"{counted(emptied, 'table')} could not be made again, and will be empty until: outstage run"
            self._warn("tables_emptied", message)
        if self.client_id:
            causes += self._drop_leftovers(self.client_id)
        elif not any(place["row_count"] for place in self.receipt):
            self._warn("nothing_erased", "No row matched. Values are compared as text, exactly.")
        return [*(place["message"] for place in api.unerased_places(self.plan)), *causes]

    def _drop_leftovers(self, client_id: str) -> list[str]:
        standing = self.run.api.client_standing(client_id)
        if standing["is_live"]:
            self._warn(
                "client_still_registered",
                "The client is still in the registry, so the state keeps its ID. Remove it there, and erase it again.",
            )
        elif standing["has_leftovers"]:
            try:
                drop_retired(self.run, PruneChoice(workspaces=[], client_id=client_id), has_locations=True)
            except click.ClickException as error:
                return [f"Its retired workspace was not dropped. {error.message}"]
        return []

    def _warn(self, code: str, message: str) -> None:
        self.warnings.append(Finding(code=code, subject="", message=message))
