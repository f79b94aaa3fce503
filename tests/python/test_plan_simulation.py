"""Seeded histories of hierarchies, plans, hidden columns and erasures, in tables, views and files."""

import random
import re

import pytest

from harness.contents import contents, is_workspace
from harness.portfolio import CLIENTS, CONTROLS, Portfolio
from harness.recipient import files_in, folder_reader, text_of
from harness.spoiling import spoil

pytestmark = pytest.mark.long

CHANGES = ["new parent", "new parent", "new plan", "new plan", "new client", "leave", "join", "hide"]
FORMATS = ["parquet", "csv", "duckdb"]


class Story:
    def __init__(self, project, load_as, seed):
        self.project, self.load_as, self.rng = project, load_as, random.Random(seed)
        self.model = Portfolio(self.rng)
        # Dealt from the end, so the free plan begins once some history has left the stage.
        self.deck = ["new plan", "new plan", "new parent", "hide", "new client", "join"]
        # Each workspace's tenant when it last had one.
        self.last = {}

    def turn(self, number):
        model, rng = self.model, self.rng
        for _ in range(2):
            self.deck = self.deck or rng.sample(CHANGES, len(CHANGES))  # So that a short history has each.
            model.change_registry(self.deck.pop())
        model.change_stage()
        model.broken = model.broken if number else None
        self.last |= model.tenants
        self.configure()
        self.build_stage()

        model.load()
        failures = self.project.run(code=int(bool(model.broken))).failures
        assert all(name.endswith((f"/{model.broken}", "/manifest.json")) for name in failures)
        self.check()

        if number % 3 == 2:
            self.erase(by_client=number % 2)
            self.check()

    def configure(self):
        segments = {}
        for plan in self.model.plans:
            workspaces = [
                {
                    "workspace_id": name,
                    "client_id": tenant.client,
                    "parent_workspace_id": tenant.parent,
                    "files_format": FORMATS[int(name[1]) % 3],
                }
                for name, tenant in self.model.tenants.items()
                if tenant.plan == plan
            ]
            segments[plan] = {
                "workspaces": workspaces,
                "load_as": self.load_as,
                "client_ids": "text",
                "client_column": "tenant",
                "hierarchy": True,
                "max_shrink": 1,
                "hide": {f"out_{name}": ["a__email"] for name in CONTROLS if self.model.hides(plan)},
                "files": {"url": "exports", "targets": ["dev"]},
            }
        self.project.configure(segments=segments)

    def build_stage(self):
        for name, orders in self.model.stage.items():
            rows = [(o.client, o.time, o.key, o.email, o.note) for o in orders]
            rows += [(None, *row[1:]) for row in rows[:1] if name == self.model.broken]
            columns = f"tenant text, {CONTROLS[name]}, a__email text, note text"
            self.project.db.table(f"out_{name}", columns, [r[:1] + r[2:] if name == "whole" else r for r in rows])

    def erase(self, by_client):
        model = self.model
        order = self.rng.choice(sorted(model.history["paid"]["own"].values(), key=lambda order: order.serial))
        if by_client:
            model.erase(lambda other: other.client == order.client, CONTROLS)
            requests, word = [["--client", order.client]], f"<client {CLIENTS.index(order.client)} "
        else:
            word = order.email or "p0@x.test"
            model.erase(lambda other: other.email == word, CONTROLS)
            requests = [[f"out_{name}", "--where", f"a__email={word}"] for name in CONTROLS]
        self.build_stage()
        for request in requests:
            self.project.cli("erase", *request, "--yes")
        assert {place for place, text in self.everything().items() if word in text} == set(), "it survived an erasure"
        model.seen["client erased" if by_client else "person erased"] += 1

    def everything(self):
        exports = self.project.folder / "exports"
        tables = {name: repr(rows) for name, (_, rows) in contents(self.project).items()}
        return tables | {name: text_of(exports / name) for name in files_in(exports)}

    def check(self):
        model = self.model
        for place, text in self.everything().items():
            assert not [note for note in model.erased_notes if note in text], f"it survived an erasure, in {place}"
            if is_workspace(place):
                name = place[:2]
                allowed = model.clients_of(name) if name in model.tenants else {self.last[name].client}
                assert {CLIENTS[int(n)] for n in re.findall(r"<client (\d) row", text)} <= allowed, f"a leak in {place}"
                assert not (model.hides(self.last[name].plan) and "@x.test" in text), f"a hidden column in {place}"
        for name in model.tenants:
            reader = folder_reader(self.project.folder / "exports" / name)
            for table in (table for table in CONTROLS if table != model.broken):
                rows = self.project.rows(f"{name}.{table}")
                assert rows == model.promised(name, table) == reader.rows(table), f"{name}/{table} is wrong"
            model.seen[f"{len(model.ancestors(name))} ancestors"] += 1
        model.seen["failed load"] += bool(model.broken)


def simulate(project, load_as, seed, turns):
    story = Story(project, load_as, seed)
    for number in range(turns):
        story.turn(number)
    return set(+story.model.seen)


@pytest.mark.parametrize(("load_as", "seed"), [("table", 1), ("view", 2)])
def test_each_workspace_holds_what_its_plan_and_descendants_allow(project, load_as, seed):
    is_duckdb = project.db.name == "duckdb"
    seen = simulate(project, load_as, seed, turns=12 if is_duckdb else 6)
    assert seen >= {"new parent", "new plan", "hide", "1 ancestors", "client erased", "person erased"}
    assert not is_duckdb or seen >= {*CHANGES, "2 ancestors", "carried", "failed load"}


def test_the_simulation_catches_a_parent_that_keeps_a_former_childs_rows(duck, package):
    spoil(duck, package, "workspaces/record.sql", "(consequences(run) if consequences else [])", "[]")
    with pytest.raises(AssertionError, match="a leak"):
        simulate(duck, "table", seed=1, turns=12)
