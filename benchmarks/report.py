"""The lines of the Markdown table."""

import os
import platform
from importlib.metadata import version

from benchmarks.case import Case
from benchmarks.side import Sample

FIGURES = ["Time", "CPU", "Memory", "Statements"]
COLUMNS = ["Case", "Work", *FIGURES, "Against", *FIGURES, "Ratio", "Target", "Holds"]
UNITS = {"seconds": "s", "cpu_seconds": "CPU s", "statements": "statements"}


def heading(size: float, repeats: int) -> str:
    tools = ", ".join(f"{name} {version(name)}" for name in ("dbt-core", "duckdb", "dlt"))
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    rule = ["--:" if name in (*FIGURES, "Ratio", "Target") else "---" for name in COLUMNS]
    return f"{size * 100:g}% of full size, median of {repeats}. {machine}, {tools}.\n\n{_line(COLUMNS)}\n{_line(rule)}"


def row(case: Case, subject: Sample, peer: Sample | None) -> str:
    cells = [f"`{case.name}`", case.work, *_figures(subject)]
    verdict = "yes" if case.holds(subject, peer) else "**no**"
    if peer and case.target:
        unit = "" if case.compares == "seconds" else f" {UNITS[case.compares]}"
        ratio, target = f"{case.figure(subject, peer):.2f}x{unit}", f"{case.target:g}x"
        if case.memory_target:
            ratio += f", {subject.peak_bytes / peer.peak_bytes:.2f}x memory"
            target += f", {case.memory_target:g}x"
        cells += [case.against, *_figures(peer), ratio, target, verdict]
    elif case.target:
        cells = [*_padded(cells)[:-2], f"{case.target:g} {UNITS[case.compares]}", verdict]
    return _line(_padded(cells))


def failed_row(case: Case) -> str:
    return _line([*_padded([f"`{case.name}`", case.work])[:-1], "**failed**"])


def _figures(sample: Sample) -> list[str]:
    statements = "n/a" if sample.statements is None else f"{sample.statements:,}"
    return [f"{sample.seconds:.1f} s", f"{sample.cpu_seconds:.1f} s", f"{sample.peak_bytes / 1e6:,.0f} MB", statements]


def _padded(cells: list[str]) -> list[str]:
    return cells + [""] * (len(COLUMNS) - len(cells))


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
