"""A first load and a fan-out on PostgreSQL, through the runner and through dbt build."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.case import Case
from benchmarks.cases import fan_out, ingest
from benchmarks.checks import events_match, workspaces_match
from benchmarks.database import render
from benchmarks.lab import Lab
from benchmarks.postgres import DATABASE, PostgresSide, server_of
from benchmarks.side import DBT, OUTSTAGE

RUN, BUILD = [OUTSTAGE, "run"], [DBT, "build"]


def load(lab: Lab, project: Path, command: Sequence[str], table: str) -> PostgresSide:
    server, source = server_of(lab), ingest.metrics(lab)
    template = server.template("metrics", lambda: server.load(source))
    name = f"{project.name}-{command[-1]}"
    return PostgresSide(name, server, project, command, template, rf"^main\.{table}$", events_match(source, table))


def outstage_load(lab: Lab, command: Sequence[str] = RUN) -> PostgresSide:
    project = lab.outstage_project("postgres-ingest", ingest.dataset(), output=server_of(lab).output)
    return load(lab, project, command, "outstage_events")


def dbt_load(lab: Lab) -> PostgresSide:
    return load(lab, lab.peer_project("postgres_ingest", server_of(lab).output), [DBT, "run"], "events")


def first(lab: Lab, project: Path, command: Sequence[str]) -> PostgresSide:
    server, source = server_of(lab), fan_out.stage(lab, lab.scaled(fan_out.WORKSPACES))
    template = server.template("stage", lambda: server.load(source))
    name = f"{project.name}-{command[-1]}"
    return PostgresSide(name, server, project, command, template, r"^main_w", workspaces_match(source))


def outstage_first(lab: Lab, command: Sequence[str] = RUN) -> PostgresSide:
    settings = {"outstage_segments": {"customers": fan_out.SEGMENT}}
    return first(lab, lab.outstage_project("postgres-tables", settings, output=server_of(lab).output), command)


def loop_first(lab: Lab) -> PostgresSide:
    return first(lab, lab.peer_project("postgres_fan_out", server_of(lab).output), [DBT, "run-operation", "fan_out"])


def after_a_change(lab: Lab, side: PostgresSide) -> PostgresSide:
    change, name = "data/one_client_changed", f"{side.name}-changed"
    source = lab.database("stage-changed", fan_out.stage(lab, lab.scaled(fan_out.WORKSPACES)), change)
    template = side.server.template(
        name.replace("-", "_"), lambda: (side.run(), side.server.execute(DATABASE, render(change)))
    )
    return replace(side, name=name, template=template, check=workspaces_match(source), is_checked=False)


def outstage_changed(lab: Lab, command: Sequence[str] = RUN) -> PostgresSide:
    return after_a_change(lab, outstage_first(lab, command))


def loop_changed(lab: Lab) -> PostgresSide:
    return after_a_change(lab, loop_first(lab))


CASES = [
    Case(
        f"postgres-{name}{suffix}",
        work + way,
        partial(subject, command=command),
        against,
        peer,
        target,
        heat=f"postgres-{name}",
    )
    for name, work, subject, against, peer, target in [
        ("load", "First load of 1M rows", outstage_load, "dbt incremental model", dbt_load, 0.8),
        ("tables", "First fan-out to 200 workspaces", outstage_first, fan_out.LOOP, loop_first, 0.8),
        ("changed", "One client changed", outstage_changed, fan_out.LOOP, loop_changed, 0.5),
    ]
    for suffix, way, command in [("", "", RUN), ("-build", ", by dbt build", BUILD)]
]
