"""Several plans over one stage, which share its snapshots."""

import json
from functools import partial

from benchmarks.case import Case
from benchmarks.cases import fan_out
from benchmarks.checks import workspaces_match
from benchmarks.lab import Lab
from benchmarks.side import OUTSTAGE, Side


def first_load(lab: Lab, plans: int) -> Side:
    stage = fan_out.stage(lab, lab.scaled(fan_out.WORKSPACES), times=2)
    source = lab.database(f"plans-{plans}", stage, "data/plans", plans=plans)
    segments = {
        f"plan_{n}": {**fan_out.SEGMENT, "workspaces": {"source": ["plans", f"tenants_{n}"]}} for n in range(plans)
    }
    tables = [{"name": f"tenants_{n}"} for n in range(plans)]
    registries = json.dumps({"sources": [{"name": "plans", "schema": "raw", "tables": tables}]})
    project = lab.outstage_project(
        f"plans-{plans}", {"outstage_segments": segments}, files={"models/plans.yml": registries}
    )
    return Side(f"outstage-plans-{plans}", project, [OUTSTAGE, "run"], source, workspaces_match(source))


CASES = [
    Case(
        "plans",
        "First fan-out of 2M rows to 200 workspaces on four plans",
        partial(first_load, plans=4),
        "one plan",
        partial(first_load, plans=1),
        1.3,
        compares="cpu_seconds",
    )
]
