"""Stacked bars over time, as SVG that needs no script and no network."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import pygal
from markupsafe import Markup
from pygal.style import Style

from outstage.run.session import Row
from outstage.status.ages import DAY, HOUR

RUN_COLOURS = {"succeeded": "#4c9f7a", "failed": "#d1423a"}
ROW_COLOURS = {
    "inserted": "#3572c6",
    "updated": "#7cc0e8",
    "unchanged": "#cdd4dd",
    "skipped": "#e8912d",
    "duplicate": "#8f63c4",
}
DATES_SHOWN = 7


def period_name(seconds: int) -> str:
    named = {HOUR: "hour", 6 * HOUR: "6 hours", DAY: "day", 7 * DAY: "week"}
    return named.get(seconds, f"{seconds // (7 * DAY)} weeks")


def stacked_bars(history: Row, rows: Sequence[Row], colours: Mapping[str, str], width: int, height: int) -> Markup:
    """One series for each key of `colours`, summed over the rows of each period."""
    series = {name: [0] * history["period_count"] for name in colours}
    for row in rows:
        for name, counts in series.items():
            counts[int(row["period_number"])] += int(row[name])

    labels = _period_labels(history)
    step = -(-len(labels) // DATES_SHOWN)
    chart = pygal.StackedBar(
        width=width,
        height=height,
        margin=6,
        margin_right=24,
        js=[],
        disable_xml_declaration=True,
        style=_style(colours),
        show_legend=False,
        x_labels=labels,
        x_labels_major=labels[::-step],
        show_minor_x_labels=False,
        truncate_label=-1,
        y_labels=_scale(max(map(sum, zip(*series.values(), strict=True)))),
        y_labels_major=[],
        y_labels_major_every=-1,
        value_formatter=_short_number,
    )
    for name, counts in series.items():
        bars = zip(labels, counts, strict=True)
        chart.add(
            name, [{"value": count, "label": f"{label}: {count:,} {name}"} if count else None for label, count in bars]
        )
    chart.add_xml_filter(_without_scripting)
    # Only numbers, dates and the names above enter a chart, so it needs no escaping.
    return Markup(chart.render(is_unicode=True))


def _period_labels(history: Row) -> list[str]:
    seconds, count = history["period_seconds"], history["period_count"]
    pattern = "%b %d %H:%M" if seconds < DAY else "%b %d" if seconds == DAY else "%Y-%m-%d"
    return [(history["start"] + timedelta(seconds=seconds * number)).strftime(pattern) for number in range(count)]


def _scale(highest: int) -> list[int]:
    """Up to four round, whole steps. pygal's own scale would count half runs."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if 4 * step >= highest)
    return list(range(0, max(highest, 1) + step, step))


def _short_number(number: float) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return f"{number:g}"


def _style(colours: Mapping[str, str]) -> Any:
    return Style(
        colors=tuple(colours.values()),
        background="transparent",
        plot_background="transparent",
        foreground="#5c6877",
        foreground_strong="#5c6877",
        guide_stroke_color="#e3e7ec",
        major_guide_stroke_color="#e3e7ec",
        guide_stroke_dasharray="none",
        major_guide_stroke_dasharray="none",
        font_family="inherit",
        label_font_size=11,
        major_label_font_size=11,
        opacity="1",
        stroke_width="0",
    )


def _without_scripting(svg: Any) -> Any:
    """Drops what pygal adds for its script, and makes each bar's label the browser's own tooltip."""
    for parent in list(svg.iter()):
        for child in list(parent):
            is_comment = not isinstance(child.tag, str)
            if child.tag == "desc" and child.get("class") == "label":
                child.tag = "title"
            elif is_comment or child.tag in ("script", "desc", "title"):
                parent.remove(child)
    return svg
