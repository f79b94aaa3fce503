"""Names a workspace on the page without printing its ID twice."""

import re

from outstage.run.session import Row
from outstage.status.notes import Note
from outstage.status.text import visible

PLACEHOLDER = "<workspace>"


def names_of(workspace: Row) -> list[str]:
    """Its display name, workspace ID and client ID, less each that only respells another."""
    name, workspace_id, client_id = (workspace[key] for key in ("display_name", "workspace_id", "client_id"))
    ids = [workspace_id, client_id] if client_id else [workspace_id]
    if client_id and re.sub(r"\W", "_", client_id).lower() == workspace_id.lower():
        ids = [client_id]  # The workspace ID follows from it, but not the reverse.
    is_named = name and _spelling(name) not in (_spelling(workspace_id), _spelling(client_id or ""))
    return [visible(text) for text in ([name, *ids] if is_named else ids)]


def _spelling(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def without_id(text: str, workspace_id: str) -> str:
    """Replaces the ID only in a path or a schema's name, since a short one may be an ordinary word too."""
    spelled = re.escape(workspace_id)
    in_path, in_schema = rf"(?<=/){spelled}(?![\w-])", rf'(?<![a-z0-9]){spelled}(?="?\.["\w])'
    return re.sub(f"{in_path}|{in_schema}", PLACEHOLDER, text, flags=re.IGNORECASE)


def with_id_once(note: Note) -> Note:
    """A failed table's note begins with its workspace's ID, which its message may repeat."""
    subject = re.match(r"(\w+)/.*?: ", note.text)
    return note._replace(text=subject[0] + without_id(note.text[subject.end() :], subject[1])) if subject else note
