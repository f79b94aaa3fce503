"""What each client should have, written from the manual's promise. It knows no watermark, hash or snapshot."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple


class Row(NamedTuple):
    client: str
    time: object
    deleted: bool
    key: int
    text: str
    amount: Decimal

    @property
    def published(self):
        """Its client comes along as a column, so that a test sees a leak without trusting any model."""
        return (self.key, self.client, self.text, self.amount)


def rounded(row):
    return row._replace(amount=Decimal(round(row.amount)))


class Mirrored(NamedTuple):
    """A full load: the stage as it is."""

    rows: tuple = ()

    def after(self, stage):
        return Mirrored(tuple(row for row in stage if not row.deleted))

    def cast(self):
        return self

    def live(self):
        return list(self.rows)


class Appended(NamedTuple):
    """Every row ever shown, as often as it was ever shown at once."""

    rows: Counter

    def after(self, stage):
        return Appended(self.rows | Counter(stage))

    def cast(self):
        return Appended(Counter(map(rounded, self.rows.elements())))

    def live(self):
        return [row for row in self.rows.elements() if not row.deleted]


class Upserted(NamedTuple):
    """Each key's newest version ever shown. `showings` has every stage so far, the latest last."""

    has_global_keys: bool
    showings: tuple = ()

    def after(self, stage):
        return self._replace(showings=(*self.showings, tuple(stage)))

    def cast(self):
        return self._replace(showings=tuple(tuple(map(rounded, stage)) for stage in self.showings))

    def live(self):
        shown = [(row, turn) for turn, stage in enumerate(self.showings) for row in stage]
        newest = {}
        for row, _ in sorted(shown, key=lambda pair: (pair[0].time, pair[1], pair[0].text, pair[0].amount)):
            if not row.deleted:
                newest[row.key if self.has_global_keys else (row.client, row.key)] = row
        deletions = {row for row, _ in shown if row.deleted}
        return [
            row
            for row in newest.values()
            if not any((d.client, d.key) == (row.client, row.key) and d.time >= row.time for d in deletions)
        ]


def loses_over_half(before, after, clients):
    def counts(rows):
        return len(rows), sum(row.client in clients for row in rows)

    return any(2 * new < old for old, new in zip(counts(before), counts(after), strict=True))
