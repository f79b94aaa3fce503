"""Customers on two plans, and what the manual promises each. It knows no snapshot, fingerprint or copy."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

CLIENTS = ("elm", "Elm", "c-2", "c 3", "c/4", "c-5é")


class Row(NamedTuple):
    client: str
    time: datetime
    is_deleted: bool
    key: int
    serial: int
    text: str

    @property
    def email(self):
        return f"p{self.key}@x.test"

    @property
    def note(self):
        """Tells whose row it is and which, wherever it turns up."""
        return f"<client {CLIENTS.index(self.client)} row {self.serial}>"


class Tenant(NamedTuple):
    client: str
    plan: str
    parent: str | None = None


class History:
    """One object's rows. `identity` says which are versions of each other, and is None without a key or a time."""

    def __init__(self, identity, reading):
        self.identity, self.reading = identity, reading
        self.rows, self.with_email, self.is_withdrawn = [], Counter(), False

    def load(self, stage):
        kept = self.rows if self.reading == "changes" else []
        if self.identity:
            # The newest version wins, and on a tie the stage's.
            versions = sorted([*kept, *stage], key=lambda row: row.time)
            self.rows = list({self.identity(row): row for row in versions}.values())
        else:
            self.rows = list((Counter(kept) | Counter(stage)).elements())
        self.with_email = (self.with_email | Counter(stage)) & Counter(self.rows)

    def forget_emails(self):
        self.with_email.clear()

    def remove(self, is_gone):
        self.rows = [row for row in self.rows if not is_gone(row)]

    def rows_of(self, clients):
        return [row for row in self.rows if row.client in clients and not (row.is_deleted or self.is_withdrawn)]


class Promise:
    def __init__(self):
        self.tenants = {f"w{n}": Tenant(CLIENTS[n], "paid", f"w{n - 1}" if n else None) for n in range(4)}
        self.hiding = set()  # The plans that hide e-mail addresses.
        self.objects = {
            "whole": History(None, "all"),
            "log": History(None, "changes"),
            "own": History(lambda row: (row.client, row.key), "changes"),
            "truth": History(lambda row: (row.client, row.key), "all"),
            "moving": History(lambda row: row.key, "changes"),
        }

    @property
    def plans(self):
        return {tenant.plan for tenant in self.tenants.values()}

    def ancestors(self, name):
        """A parent counts only while it is in the same plan."""
        tenant = self.tenants[name]
        parent = self.tenants.get(tenant.parent)
        return [tenant.parent, *self.ancestors(tenant.parent)] if parent and parent.plan == tenant.plan else []

    def clients_of(self, name):
        return {tenant.client for other, tenant in self.tenants.items() if name in (other, *self.ancestors(other))}

    def apply_hiding(self):
        """A column's history is kept while one plan shows it."""
        for history in self.objects.values() if self.plans <= self.hiding else []:
            history.forget_emails()

    def table(self, name, object_name):
        history, is_hidden = self.objects[object_name], self.tenants[name].plan in self.hiding
        rows = [
            (row.key, row.note, row.text, *[row.email if copy < history.with_email[row] else None][is_hidden:])
            for row, copies in Counter(history.rows_of(self.clients_of(name))).items()
            for copy in range(copies)
        ]
        return sorted(rows, key=repr)
