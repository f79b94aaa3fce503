"""Turns what users write for a location into its one spelling. No message repeats a URL, which may hold a secret."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast, get_args

from outstage.copies.sinks import SINKS
from outstage.copies.types import GivenPlace
from outstage.run.session import Session
from outstage.run.types import FileFormat

BUCKET_URL = re.compile(r"([a-z0-9]+)://([A-Za-z0-9][A-Za-z0-9._-]*)(/[^?#\\]*)?", re.IGNORECASE)
# Longer than a drive's letter.
SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")
UNEXPANDED = re.compile(r"\{[{%]|\$[\w{(]")
PLACEHOLDERS = ("n/a", "na", "none", "null", "nan", "-")
NO_LOCATION = "The workspace has no location for its files. Give it a files_url, or give files a url."
SCHEMES = " or ".join(f"{scheme}://" for scheme in SINKS)
NO_SCHEME = (
    "The files_url does not say whether it is a bucket or a folder. "
    f"Start it with {SCHEMES}, with ./ for a folder in the project, or with / for another."
)


@dataclass(frozen=True)
class Place:
    """Where a workspace wants its files, and the `problem`, if any, that forbids writing there."""

    segment: str
    workspace_id: str
    schema_name: str
    client_id: str | None
    location: str  # Empty if none can be told.
    file_format: FileFormat
    escapes_formulas: bool
    problem: str | None

    @property
    def owner(self) -> tuple[str, str | None]:
        return self.schema_name, self.client_id


def resolved_places(session: Session, given: Sequence[GivenPlace]) -> list[Place]:
    project, places = session.project.folder, []
    for place in given:
        segment = session.segments[place["segment"]]
        files = segment["files"]
        if not files or not segment["writes_files"]:
            continue
        if own_url := (place["url"] or "").strip():
            location, problem = _location(project, own_url, "", "The files_url")
            if not problem and not _says_where(own_url):
                problem = NO_SCHEME  # The location stays known, so that a handover still empties it.
        elif url := (files["url"] or "").strip():
            location, problem = _location(project, url, place["workspace_id"], "files.url")
        elif segment["load_as"] == "none":
            location, problem = None, NO_LOCATION
        else:
            continue
        file_format = (place["format"] or "").strip().lower() or files["format"]
        if file_format not in get_args(FileFormat):
            file_format, problem = files["format"], problem or "The files_format must be parquet, csv or duckdb."
        owner = place["segment"], place["workspace_id"], place["schema_name"], place["client_id"]
        is_escaped = file_format == "csv" and files["escape_formulas"]
        places.append(Place(*owner, location or "", cast(FileFormat, file_format), is_escaped, problem))
    return places


def _says_where(url: str) -> bool:
    """A bucket's name without its scheme would otherwise be a folder in the project."""
    return bool(SCHEME.match(url)) or url.startswith(("./", f".{os.sep}", "~/")) or Path(url).is_absolute()


def _location(project: Path, url: str, folder: str, source: str) -> tuple[str | None, str | None]:
    """The location, or the problem with it."""
    if not re.fullmatch(r"\w*", folder, re.ASCII):
        return None, "The workspace ID is not letters, digits and _."
    if url.lower() in PLACEHOLDERS:
        return None, f"{source} is {url}, which would be a folder's name. Leave it empty instead."
    is_plain = url.isprintable() and not UNEXPANDED.search(url)
    if is_plain and not SCHEME.match(url) and (os.sep == "\\" or "\\" not in url):
        # Links are followed, so that two names for one folder are seen to clash. Path's own methods can raise.
        path = Path(os.path.realpath(project / os.path.expanduser(url) / folder))  # noqa: PTH111
        if project.is_relative_to(path):
            return None, f"{source} is or holds the project's own folder. Give the workspace a folder of its own."
        # Kept relative, so that a copy of the project has its own and leaves the original's alone.
        return (path.relative_to(project) if path.is_relative_to(project) else path).as_posix(), None
    if is_plain and (bucket := BUCKET_URL.fullmatch(url)) and bucket[1].lower() in SINKS:
        parts = [part for part in [*(bucket[3] or "").split("/"), folder] if part]
        if not {".", ".."}.intersection(parts):
            return "/".join([f"{bucket[1].lower()}://{bucket[2]}", *parts]), None
    return None, (
        f"{source} must be a folder, or {SCHEMES} with a bucket and a plain path. "
        "It takes no Jinja, no $variable and no credentials, which come from the environment."
    )
