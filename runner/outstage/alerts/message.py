"""An alert's words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from outstage.alerts.causes import Symptom
from outstage.alerts.text import inert, shortened, without_secrets
from outstage.alerts.types import News
from outstage.output import counted, failed_object

TITLE_LIMIT = 200
ENTRY_LIMIT = 900
ENTRIES_LIMIT = 2800
NAMES_SHOWN = 3
COMMAND = re.compile(r"\b(outstage|dbt) (prune|run|backfill|delete|resend|seed)\b")

# In the order of a message: the words for one export, and for several.
HEADINGS: dict[str, tuple[str, str]] = {
    "failing": ("is failing", "are failing"),
    "failing_anew": ("is failing for another cause", "are failing for another cause"),
    "held": ("is held", "are held"),
    "recovered": ("has recovered", "have recovered"),
    "failed": ("failed in an earlier run", "failed in an earlier run"),
    "warning": ("has a new warning", "have a new warning"),
}

Severity = Literal["failure", "warning", "success"]


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    severity: Severity


@dataclass(frozen=True)
class Sender:
    """What a message needs to know of the run that sends it."""

    project: str
    target: str  # Empty if it is unknown.
    builds: bool
    secrets: Sequence[str]

    def command(self, words: str) -> str:
        return f"outstage {words}" + (f" --target {self.target}" if self.target else "")

    def safe(self, text: str, limit: int) -> str:
        return shortened(inert(without_secrets(text, self.secrets)), limit)

    def message(self, headline: str, paragraphs: Sequence[str], severity: Severity) -> Message:
        title = f"Outstage {self.project}" + (f" ({self.target})" if self.target else "") + f": {headline}"
        # One line, since it may become a header.
        return Message(" ".join(self.safe(title, TITLE_LIMIT).split()), "\n\n".join(paragraphs), severity)


def stopped_message(sender: Sender, cause: str) -> Message:
    """For a run that could not record its failure."""
    paragraphs = [
        sender.safe(cause, ENTRIES_LIMIT),
        sender.safe(f"Mend this, and check with: {sender.command('validate')}", ENTRY_LIMIT),
        "The warehouse has no record of this alert, so every run repeats it until that is mended.",
    ]
    return sender.message("the run failed", paragraphs, "failure")


def news_message(sender: Sender, news: Sequence[News], symptoms: Mapping[str, Mapping[str, Symptom]]) -> Message:
    """One endpoint's news. `symptoms` are by run ID, then by code."""
    kinds = {kind: rows for kind in HEADINGS if (rows := [row for row in news if _kind(row, symptoms) == kind])}
    entries = [entry for kind, rows in kinds.items() for entry in _entries(kind, rows, symptoms)]
    shown: list[str] = []
    for entry in entries:
        text = sender.safe(entry, ENTRY_LIMIT)
        if sum(map(len, shown)) + len(text) > ENTRIES_LIMIT:
            shown.append(f"And {len(entries) - len(shown):,} more, which export_summary has.")
            break
        shown.append(text)

    if sender.target and any(map(COMMAND.search, shown)):
        shown.append(sender.safe(f"Give any command above --target {sender.target}.", ENTRY_LIMIT))

    headline = "; ".join(_heading(kind, [row["export_id"] for row in rows]) for kind, rows in kinds.items())
    is_failing, failing_count = bool(kinds.keys() & {"failing", "failing_anew", "held"}), int(news[0]["failing_count"])
    if is_failing:
        rerun = sender.command("run --build" if sender.builds else "run")
        is_only_held = not kinds.keys() & {"failing", "failing_anew"}
        mend = "A held change waits for you to accept it or undo it." if is_only_held else "Mend the cause."
        shown.append(sender.safe(f"{mend} The next run catches up, or start one now: {rerun}", ENTRY_LIMIT))
        advice = "For details: "
    elif failing_count:
        advice = f"Still failing: {counted(failing_count, 'export')}. For details: "
    elif "warning" in kinds:
        advice = "For details: "
    else:
        advice = "Every export that failed has recovered, so there is nothing to mend. To check: "
    # A pager may close its incident on a success, so that waits for the last export.
    is_success = "recovered" in kinds and not failing_count
    severity: Severity = "failure" if is_failing else "success" if is_success else "warning"
    return sender.message(headline, [*shown, sender.safe(advice + sender.command("status"), ENTRY_LIMIT)], severity)


def _kind(row: News, symptoms: Mapping[str, Mapping[str, Symptom]]) -> str:
    symptom = symptoms.get(row["run_id"] or "", {}).get(row["code"] or "")
    return "held" if symptom and symptom.is_held and row["news"] in ("failing", "failing_anew") else row["news"]


def _entries(kind: str, news: Sequence[News], symptoms: Mapping[str, Mapping[str, Symptom]]) -> list[str]:
    """Exports with one cause, such as a project that does not parse, share an entry."""
    groups: dict[tuple[str | None, str, bool], tuple[list[str], list[str]]] = {}
    for row in news:
        symptom = symptoms.get(row["run_id"] or "", {}).get(row["code"] or "")
        exports, parts = groups.setdefault(
            (row["code"], symptom.message if symptom else "", bool(symptom and symptom.subject)), ([], [])
        )
        exports.append(row["export_id"])
        parts += [name for name in symptom.parts if name != row["export_id"]] if symptom else []

    entries = []
    for (code, message, is_objects_own), (exports, parts) in groups.items():
        place = parts and (failed_object(parts[0], len(parts)) if is_objects_own else _listed(parts))
        detail = f" ({code})" if kind == "warning" else f", at {place}" if place else ""
        entries.append(_heading(kind, exports) + detail + (f": {message}" if message else "."))
    return entries


def _heading(kind: str, exports: Sequence[str]) -> str:
    names = list(dict.fromkeys(exports))
    return f"{_listed(names)} {HEADINGS[kind][len(names) > 1]}"


def _listed(names: Sequence[str]) -> str:
    others = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + others
