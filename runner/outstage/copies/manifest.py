"""The manifest: all that a reader needs to find and check a workspace's files. docs/reading-files.md describes it."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from outstage.copies.records import File
from outstage.run.clock import time_text

MANIFEST = "manifest.json"
FORMAT_VERSION = 1


def manifest_of(workspace_id: str, files: Sequence[File], run_id: str, written_at: datetime) -> bytes:
    is_csv = files and files[0].file_format == "csv"
    return _spelt(
        {
            "format_version": FORMAT_VERSION,
            "workspace_id": workspace_id,
            "run_id": run_id,
            "written_at": time_text(written_at),
            **({"escape_formulas": files[0].escapes_formulas} if is_csv else {}),
            "tables": [
                {
                    "name": file.table_name,
                    "row_count": file.row_count,
                    "changed_at": time_text(file.changed_at or written_at),
                    "columns": json.loads(file.column_types or "[]"),
                    "files": [{"path": file.path, "bytes": file.byte_count, "sha256": file.sha256}],
                }
                for file in files
            ],
        }
    )


def digest_of(manifest: bytes | None) -> str | None:
    """The same after an editor has saved it with other line ends, indents or encoding."""
    if manifest is None:
        return None
    with suppress(ValueError, RecursionError):
        manifest = _spelt(json.loads(manifest))
    return hashlib.sha256(manifest).hexdigest()


def listed_paths(manifest: bytes | None) -> set[str]:
    """Those of a manifest that is just as some Outstage wrote it, and otherwise none."""
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        if _spelt(document := json.loads(manifest or b"")) == manifest:
            return {file["path"] for table in document["tables"] for file in table["files"]}
    return set()


def _spelt(document: object) -> bytes:
    return json.dumps(document, indent=1).encode() + b"\n"
