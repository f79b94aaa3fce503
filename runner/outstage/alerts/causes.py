"""Sorts a summary's failures by cause. An object's own fault has a code; most others are a driver's words."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from outstage.run.types import Part, Summary

# What differs between two messages of one cause, in lowercase.
INCIDENTALS = re.compile(
    r"""
      pid\ \d+\ on\ [\w.-]+                                   # a killed run's process and host
    | \(\d[\d,]*\ more\ of\ this\ kind\) | \ and\ \d[\d,]*\ more
    | with\ the\ key\ \[[^]]*\]
    | such\ as\ (?>\[[^]]*\]|.)*?(?=[.,]\s|\.?$)               # an example
    | (?<=string\ )'[^']*' | (?<=value\ )'[^']*' | (?<=role\ )'[^']*' | (?<=share\ )'[^']*'
    | (?<=format:\ )"[^"]*"
    | \b(?:mon|tue|wed|thu|fri|sat|sun),\ \d+\ [a-z]{3}\b     # an HTTP date
    | \d{4}-\d\d-\d\d(?:[t\ ][\d:.]+z?)?
    | \b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b         # a query ID
    | (?<![a-z0-9])(?=[a-z]*\d)(?:[0-9a-f]{8,}|[a-z0-9]{16,})(?![a-z0-9])  # a run's, a request's or a file's ID
    | \b\d[a-z0-9]*                                           # a number, with any unit
    | \b(?:is|are|was|were|has|have|it|its|they|them|their)\b | s\b   # 1 row has, 2 rows have
    """,
    re.VERBOSE,
)


@dataclass
class Symptom:
    """The parts of one summary row that share a cause, or a warning's code, and the first one's message."""

    kind: Literal["failure", "warning"]
    message: str
    parts: list[str]
    subject: str | None = None  # The stage object, if the fault is its own.
    is_held: bool = False


def symptoms_of(summary: Summary) -> dict[str, Symptom]:
    """By the cause's digest, or the warning's code."""
    symptoms: dict[str, Symptom] = {}
    failed: dict[str, list[Part]] = {}
    for part in summary["files"]:
        if part["status"] == "Fail":
            failed.setdefault(part["message"] or "", []).append(part)
        for code, warning in zip(part.get("warning_codes", []), part["warnings"], strict=False):
            symptoms.setdefault(code, Symptom("warning", warning, []))
    for message, parts in failed.items():
        names, subject = [part["name"] for part in parts], parts[0].get("subject")
        owners = {name.partition("/")[0] for name in names if "/" in name} - {summary["export_id"]}
        words = f"{parts[0]['code']} {subject}" if subject and parts[0]["code"] != "warehouse_error" else message
        cause = cause_of(words, workspace=owners.pop() if len(owners) == 1 else None)
        symptoms.setdefault(cause, Symptom("failure", message, [], subject, parts[0].get("held", False))).parts += names
    return symptoms


def cause_of(message: str, workspace: str | None = None) -> str:
    """A digest that leaves out counts, times and IDs, and the name of the one workspace that the message is about."""
    text = message.lower()
    if workspace:
        text = re.sub(rf"(?<![a-z0-9]){re.escape(workspace.lower())}(?![a-z0-9])", "", text)
    words = re.findall(r"\w+", INCIDENTALS.sub(" ", text))
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:12]
