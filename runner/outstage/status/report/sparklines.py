"""A table's rows over time, as a line small enough to draw for thousands of workspaces."""

from collections.abc import Iterator

from markupsafe import Markup

from outstage.status.types import TableHistory

PERIODS = 48
HEIGHT = 20
# The line runs on past the last period, so that a change in it shows as a step.
WIDTH = PERIODS + 3


def counts_of(table: TableHistory) -> Iterator[tuple[int, int]]:
    """Each period with each count that it reached. Its extremes are among them, so a brief drop is not lost."""
    if table["first_count"] is not None:
        yield -1, table["first_count"]
    for change in table["trend"].split(",") if table["trend"] else []:
        period, *counts = map(int, change.split())
        yield from ((period, count) for count in counts)


def sparkline(counts: list[tuple[int, int]]) -> Markup:
    """Steps on a scale from zero, so that a small change looks small."""
    if not counts:
        return Markup()
    peak = max(1, *(count for _, count in counts))
    (x, y), *points = ((period + 1, HEIGHT - round(HEIGHT * count / peak)) for period, count in counts)
    path = f"M{x} {y}"
    for next_x, next_y in points:
        if next_y != y:
            path += f"V{next_y}" if next_x == x else f"H{next_x}V{next_y}"
            x, y = next_x, next_y
    return Markup(f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none"><path d="{path}H{WIDTH}"/></svg>')
