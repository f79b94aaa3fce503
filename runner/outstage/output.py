"""What commands print: plain text, or one JSON document."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal

import click
from rich.filesize import decimal

from outstage.api_types import Part, Summary
from outstage.clock import time_text

FAILURES_SHOWN = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def print_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2, default=_jsonable))


def _jsonable(value: object) -> object:
    if isinstance(value, datetime):
        return time_text(value)
    if isinstance(value, Decimal):
        return int(value)
    raise TypeError(type(value))


def print_summaries(summaries: Sequence[Summary], as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        status = "Success" if all(summary["status"] == "Success" for summary in summaries) else "Fail"
        print_json({"status": status, "dry_run": dry_run, "exports": summaries})
        return
    for summary in summaries:
        colour = "green" if summary["status"] == "Success" else "red"
        click.echo(f"{click.style(summary['export_id'], bold=True)}: {click.style(summary['status'], fg=colour)}")
        for line in _detail_lines(summary["files"]):
            click.echo(f"  {line}")
    if dry_run:
        click.echo("This was a dry run: nothing was changed or sent.")


def _detail_lines(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        if "rows_read" in part:
            counts = _counts(part, "rows", ["inserted", "updated", "unchanged", "skipped", "duplicate"])
            yield f"{counted(part['rows_read'], 'row')} read from {part['window_start']}: {counts}"
            yield from (f"  {count:,} {reason}" for reason, count in part["skip_reasons"].items())
            if deleted := part.get("events_deleted"):
                yield f"{counted(deleted, 'orphaned event')} deleted"
        elif "events_pending" in part:
            yield f"events: {_counts(part, 'events', ['sent', 'pending', 'set_aside'])}"
            yield f"deletes: {_counts(part, 'deletes', ['sent', 'pending'])}"
        elif "events_deleted" in part:
            yield f"events: {_counts(part, 'events', ['deleted'])}"

    if of_workspaces := [part for part in parts if "row_count" in part]:
        workspaces = {part["name"].partition("/")[0] for part in of_workspaces}
        changed = {part["name"].partition("/")[0] for part in of_workspaces if part["updated"]}
        yield f"workspaces: {len(changed):,} of {len(workspaces):,} changed"
        yield f"tables: {_states([part for part in of_workspaces if not is_manifest(part)])}"
        if manifests := [part for part in of_workspaces if is_manifest(part)]:
            written = sum(part["file_size_bytes"] for part in manifests)
            yield f"file locations: {_states(manifests)}" + (f"; {decimal(written)} written" if written else "")

    yield from _failure_lines(parts)
    for part in parts:
        yield from (f"{click.style('warning', fg='yellow')}: {warning}" for warning in part["warnings"])


def is_manifest(part: Part) -> bool:
    return part["name"].partition("/")[2] == "manifest.json"


def _states(parts: Sequence[Part]) -> str:
    states = Counter("failed" if p["message"] else "updated" if p["updated"] else "unchanged" for p in parts)
    return ", ".join(f"{states[state]:,} {state}" for state in ("updated", "unchanged", "failed"))


def _counts(part: Mapping[str, object], noun: str, states: Sequence[str]) -> str:
    return ", ".join(f"{part[f'{noun}_{s}']:,} {s.replace('_', ' ')}" for s in states if f"{noun}_{s}" in part)


def _failure_lines(parts: Sequence[Part]) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for part in parts:
        if part["message"]:
            names.setdefault(part["message"], []).append(part["name"])
    for message, failed in list(names.items())[:FAILURES_SHOWN]:
        others = f" and {len(failed) - 1:,} more" if len(failed) > 1 else ""
        yield f"{click.style('failed', fg='red')} {failed[0]}{others}: {message}"
    if len(names) > FAILURES_SHOWN:
        yield f"{len(names) - FAILURES_SHOWN:,} more failures are in outstage_load_results."
