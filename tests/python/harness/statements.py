"""What the emulator was sent, and errors that it cannot give by itself."""

import re
from contextlib import contextmanager

from dbt.adapters.sql.connections import SQLConnectionManager
from dbt_common.exceptions import DbtDatabaseError


def sent(project, pattern):
    """The matching statements since the last call, without quotes, comments or the test's own names."""
    statements = (re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL) for text in project.db.statements())
    plain = (" ".join(text.lower().replace('"', "").rstrip("; \n").split()) for text in statements)
    named = (text.replace(f"db_{project.db.schema}", "db").replace(f"{project.db.schema}_", "") for text in plain)
    return [text for text in named if re.match(pattern, text)]


@contextmanager
def refusing(monkeypatch, verb, message):
    add_query = SQLConnectionManager.add_query

    def refuse(self, sql, *arguments, **options):
        if re.search(rf"^\s*{verb} ", sql, re.MULTILINE):
            raise DbtDatabaseError(f"SQL compilation error:\n{message}")
        return add_query(self, sql, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(SQLConnectionManager, "add_query", refuse)
        yield


def before_first(monkeypatch, pattern, action):
    """Calls `action` just before the first statement that matches."""
    add_query, actions = SQLConnectionManager.add_query, [action]

    def watched(self, sql, *arguments, **options):
        if re.search(pattern, sql, re.IGNORECASE | re.DOTALL) and actions:
            actions.pop()()
        return add_query(self, sql, *arguments, **options)

    monkeypatch.setattr(SQLConnectionManager, "add_query", watched)
