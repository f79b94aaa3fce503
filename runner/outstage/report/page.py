"""Fills the page's template."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from outstage import __version__
from outstage.health.ages import DAY, HOUR, age_seconds, ago, minute_text
from outstage.health.notes import notes_on, unlisted_notes
from outstage.output import counted
from outstage.report.charts import ROW_COLOURS, RUN_COLOURS, period_name, stacked_bars
from outstage.session import Row

FRESHNESS_BANDS = {"under 2 hours": 2 * HOUR, "under 2 days": 2 * DAY, "under a week": 7 * DAY}


def render_page(survey: Row, history: Row) -> str:
    now = survey["now"]
    templates = Environment(
        loader=PackageLoader("outstage.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "ago": partial(ago, now=now),
        "counted": counted,
        "minute": minute_text,
        "number": "{:,}".format,
        "freshness_bands": partial(_freshness_bands, now=now),
    }
    return templates.get_template("page.html").render(
        survey=survey,
        history=history,
        version=__version__,
        period=period_name(history["period_seconds"]),
        notes_on=partial(notes_on, survey=survey),
        unlisted_notes=unlisted_notes(survey),
        stacked_bars=partial(stacked_bars, history),
        run_colours=RUN_COLOURS,
        row_colours=ROW_COLOURS,
    )


def _freshness_bands(workspaces: Sequence[Row], now: datetime) -> dict[str, int]:
    """How many workspaces were loaded how long ago."""
    bands = Counter(_band(age_seconds(workspace["loaded_at"], now)) for workspace in workspaces)
    return {band: bands[band] for band in [*FRESHNESS_BANDS, "older", "never"]}


def _band(age: int | None) -> str:
    return "never" if age is None else next((band for band, limit in FRESHNESS_BANDS.items() if age < limit), "older")
