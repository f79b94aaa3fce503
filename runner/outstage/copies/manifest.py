"""The manifest: all that a reader needs to find and check a workspace's files. docs/reading-files.md describes it."""

import json
from collections.abc import Sequence
from datetime import datetime

from outstage.copies.types import PlanEntry
from outstage.run.clock import time_text

FORMAT_VERSION = 1


def manifest_of(entries: Sequence[PlanEntry], run_id: str, written_at: datetime) -> bytes:
    first = entries[0]
    document = {
        "format_version": FORMAT_VERSION,
        "workspace_id": first["workspace_id"],
        "run_id": run_id,
        "written_at": time_text(written_at),
        **({"escape_formulas": first["escapes_formulas"]} if first["file_format"] == "csv" else {}),
        "tables": [
            {
                "name": entry["table_name"],
                "row_count": entry["row_count"],
                "changed_at": time_text(entry["changed_at"] or written_at),
                "columns": json.loads(entry["column_types"] or "[]"),
                "files": [{"path": entry["path"], "bytes": entry["byte_count"], "sha256": entry["sha256"]}],
            }
            for entry in entries
            if entry["table_name"] is not None
        ],
    }
    return json.dumps(document, indent=1).encode() + b"\n"
