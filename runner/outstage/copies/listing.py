"""Decides what a location's next manifest lists. Nothing here reads or writes."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from outstage.copies.records import File, Location
from outstage.copies.types import Entitlement
from outstage.run.types import FileFormat


@dataclass(frozen=True)
class Offer:
    """What a load has for a location: the tables that it brought up to date, and the format that is asked for."""

    tables: Mapping[str, Entitlement]
    file_format: FileFormat
    escapes_formulas: bool
    is_full: bool


def next_listing(location: Location, offer: Offer | None, now: datetime) -> list[File] | None:
    """None if the manifest is right as it is. A file that must be written has no sha256 yet.

    A listed table that is not offered stays as it is. If it is narrowed, or must be written again for another reason,
    it is made from what it may keep, and goes if that is nothing.
    """
    listed, offered = location.listed, offer.tables if offer else {}
    model = offer or next(iter(listed.values()), File())
    form = model.file_format, model.escapes_formulas

    def is_due(table: str) -> bool:
        file = listed.get(table)
        if not file or file.is_narrowed or not (file.fingerprint and location.manifest_sha256):
            return True
        is_stale = offer and table in offered and (offer.is_full or file.fingerprint != offered[table].fingerprint)
        return is_stale or (file.file_format, file.escapes_formulas) != form

    tables = sorted({*listed, *offered})
    if not (due := set(filter(is_due, tables))):
        return None
    # One DuckDB file holds all tables.
    shared_path = f"{secrets.token_hex(10)}.duckdb" if model.file_format == "duckdb" else None
    files = []
    for table in tables:
        old = listed.get(table) or File(table_name=table)
        if table not in due and not shared_path:
            files.append(replace(old, manifest_sha256=None))
        elif source := offered.get(table) or old.source:
            path = shared_path or _new_path(table, model.file_format)
            files.append(
                _made_from(source, replace(old, path=path, file_format=form[0], escapes_formulas=form[1]), now)
            )
    return files


def _new_path(table: str, file_format: FileFormat) -> str:
    """It has nothing of the table's name but letters, digits, _ and -, so it cannot leave its location."""
    return f"{re.sub('[^a-z0-9_-]|^$', '_', table)[:100]}/{secrets.token_hex(10)}.{file_format}"


def _made_from(source: Entitlement, old: File, now: datetime) -> File:
    is_changed = source.fingerprint != old.fingerprint
    return replace(
        old,
        manifest_sha256=None,
        sha256=None,
        source=source,
        slice_ids=source.slice_ids,
        field_names=source.field_names,
        erasures=source.erasures,
        fingerprint=source.fingerprint,
        row_count=source.row_count,
        changed_at=now if is_changed else old.changed_at,
        has_unreported_change=is_changed or old.has_unreported_change,
        is_narrowed=False,
    )
