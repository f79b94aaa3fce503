"""Seeded histories of a stage, against the promise: each workspace holds what its client should have, and no more."""

import random
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from harness.promise import Appended, Mirrored, Row, Upserted, loses_over_half, rounded
from harness.spoiling import spoil
from harness.tenancy import Tenancy

pytestmark = pytest.mark.long

CLIENTS = ("elm", "Elm", "oak", "ash", "fir")
OVERLAP = timedelta(minutes=60)
# DuckDB's hash() gives the first two pairs one value each.
TWINS = [('{"qty":1,"bin":1}', '{"qty":8,"bin":4}'), ("INV-0002-LN-0001", "INV-0005-LN-0006"), ("McDonald", "mcdonald")]
TWIN_OF = dict(TWINS) | {second: first for first, second in TWINS}
CONTROLS = {
    "full": "x__client_id text, x__deleted boolean, cp__id int",
    "log": "x__client_id text, x__timestamp time, x__deleted boolean, id int",
    "own": "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int",
    "global": "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int",
}


class Stage:
    """One object, changed at random. Each client's stamps trail the clock, as those of a nightly batch do."""

    def __init__(self, name, promise, rng):
        self.name, self.promise, self.rng = name, promise, rng
        self.rows, self.stamps, self.seen = [], [], Counter()
        self.has_cents = self.history_has_cents = self.is_broken = False

    def earliest(self, client, now):
        """The overlap is counted from the newest time that the client has shown and that has come."""
        past = [time for owner, time in self.stamps if owner == client and time <= now]
        return max(past, default=now - timedelta(hours=9)) - OVERLAP

    def write(self, client, key, time, deleted=False):
        amount = self.rng.randrange(3) + Decimal("0.25") * (self.has_cents and self.rng.random() < 0.3)
        self.rows.append(Row(client, time, deleted, key, self.rng.choice(list(TWIN_OF)), amount))

    def new_time(self, client, now, is_full):
        kind = self.rng.choices(["usual", "soon", "far", "too late"], [12, 1, 1, 4 * is_full])[0]
        self.seen[kind] += 1
        time = {
            "usual": min(now, self.earliest(client, now) + timedelta(minutes=self.rng.choice([0, 30, 70, 90]))),
            "soon": now + timedelta(minutes=500),
            "far": now.replace(year=2036),
            "too late": self.earliest(client, now) - timedelta(hours=3),
        }[kind]
        while any(time == taken for _, taken in self.stamps) or any(time == row.time for row in self.rows):
            time += timedelta(seconds=1)
        return time

    def change(self, now, is_full):
        rng = self.rng
        self.is_broken = rng.random() < 0.08
        if rng.random() < 0.25:
            self.rows = []
        for place, row in enumerate(self.rows):
            if row.time < self.earliest(row.client, now) or row.deleted or rng.random() < 0.8:
                continue
            heir = rng.choice(CLIENTS)
            if rng.random() < 0.3 and row.time >= self.earliest(heir, now):
                self.rows[place], self.seen["moved in place"] = row._replace(client=heir), 1
            else:
                self.rows[place], self.seen["twin"] = row._replace(text=TWIN_OF[row.text]), 1
        for client in rng.choices(CLIENTS, k=rng.randint(0, 5)):
            self.write(client, rng.randrange(8), self.new_time(client, now, is_full), rng.random() < 0.15)
        if rng.random() < 0.1 and self.name != "log":
            for row in self.promise.live():
                self.write(row.client, row.key, self.new_time(row.client, now, False), deleted=True)
        if rng.random() < 0.2:
            self.has_cents = not self.has_cents
            self.rows = list(map(rounded, self.rows))

    def build(self, db):
        columns = f"{CONTROLS[self.name]}, owner text, note text, f__n {'decimal(9,2)' if self.has_cents else 'int'}"
        rows = [
            (r.client, r.time, r.deleted, *r.published[:3], r.amount if self.has_cents else int(r.amount))
            for r in self.rows
        ]
        rows += [
            (None, datetime(2026, 1, 1), False, 1, "nobody", "", Decimal(0) if self.has_cents else 0)
        ] * self.is_broken
        db.table(f"out_{self.name}", columns, [row[:1] + row[2:] if self.name == "full" else row for row in rows])

    def load(self, clients, is_accepted):
        """Returns why the object must fail, if it must."""
        if self.is_broken:
            return "null or empty x__client_id"
        before = self.promise.live()
        history = self.promise.cast() if self.history_has_cents and not self.has_cents else self.promise
        wanted = history.after(self.rows)
        if not is_accepted and sorted(history.live()) != sorted(before):
            return "would change"
        if not is_accepted and loses_over_half(before, wanted.live(), clients):
            return "max_shrink"
        self.promise, self.history_has_cents = wanted, self.has_cents
        self.stamps += [(row.client, row.time) for row in self.rows]
        return None


def simulate(project, load_as, seed, turns):
    """Returns what the history held, by kind."""
    rng, now, seen = random.Random(seed), datetime(2026, 3, 5, 12), Counter()
    promises = {"full": Mirrored(), "log": Appended(Counter()), "own": Upserted(False), "global": Upserted(True)}
    stages = [Stage(name, promise, rng) for name, promise in promises.items()]
    registry, expected = {"w0": "elm", "w1": "oak", "w2": "Elm"}, {}
    tenancy, owners = Tenancy(project, CLIENTS, random.Random(-seed), seen), dict(registry)
    settings = {"load_as": load_as, "global_keys": ["out_global"], "workspace_summary": True}
    project.configure(
        segments={"c": {"workspaces": project.registry(), "targets": ["dev"], "files": {"url": "exports"}, **settings}}
    )

    def run(*words, accepted=()):
        causes = {stage.name: stage.load(registry.values(), stage in accepted) for stage in stages}
        words += tuple(f"--accept=out_{stage.name}" for stage in accepted)
        failures = project.cli("run", "--json", *words, code=int(any(causes.values()))).failures
        for stage in stages:
            for workspace, client in registry.items():
                if cause := causes[stage.name]:
                    assert cause in failures[f"{workspace}/{stage.name}"]
                else:
                    assert f"{workspace}/{stage.name}" not in failures
                    expected[workspace, stage.name] = [r.published for r in stage.promise.live() if r.client == client]
        for (workspace, name), rows in expected.items():
            actual = project.rows(f'{workspace}."{name.upper()}"')
            assert {row[1] for row in actual} <= {owners[workspace]}, "a leak"
            assert sorted(actual) == sorted(rows), f"{workspace}/{name} is wrong"
        tenancy.check(registry, {stage.name: stage.promise.live() for stage in stages}, causes)
        seen.update(filter(None, causes.values()))
        return [stage for stage in stages if causes[stage.name] in ("would change", "max_shrink")]

    for _ in range(turns):
        now += timedelta(minutes=rng.choice([10, 45, 200]))
        project.now, is_full = now.isoformat(), rng.random() < 0.15
        free = [client for client in CLIENTS if client not in registry.values()]
        if rng.random() < 0.25:
            workspace = rng.choice([*registry, "w3"])
            registry[workspace] = rng.choice(free)
        project.registry(*tenancy.change(registry))
        expected |= {(w, name): [] for w, name in expected if registry.get(w, owners[w]) != owners[w]}
        owners |= registry
        for stage in stages:
            stage.change(now, is_full)
            stage.is_broken &= not is_full  # A row that is too late has only this run.
            stage.build(project.db)

        words = ["--full"] * is_full
        if (held := run(*words)) and (is_full or rng.random() < 0.7):
            run(*words, accepted=held)
    return sum((stage.seen for stage in stages), seen)


@pytest.mark.snowflake_too
@pytest.mark.parametrize(("load_as", "seed"), [("table", 1), ("view", 2)])
def test_each_workspace_holds_what_its_client_should_have(project, load_as, seed):
    is_duckdb = project.db.name == "duckdb"
    seen = simulate(project, load_as, seed, turns=30 if is_duckdb else 8)
    if is_duckdb:
        assert set(seen) >= {"far", "soon", "too late", "twin", "moved in place", "would change", "max_shrink"}
        assert set(seen) >= {"swap", "leave", "new location", "new format", "swapped locations"}
    else:
        assert set(seen) >= {"swap", "role reads", "share reads", "granted by hand"}


FIRST_RELEASE = {
    "watermark": (
        "snapshot/steps/slice_measures.sql",
        "max(case when x__timestamp <= {{ outstage.literal(now) }} then x__timestamp end)",
        "least(max(x__timestamp), {{ outstage.literal(now) }})",
    ),
    "hash": (
        "dialect/duckdb/rows.sql",
        """"md5_number_lower(create_sort_key(" ~ values | join(order ~ ", ") ~ order ~ "))\"""",
        """"hash(hash(" ~ values | join(", ") ~ "))\"""",
    ),
}


@pytest.mark.parametrize("formula", FIRST_RELEASE)
def test_the_simulation_catches_the_formulas_of_the_first_release(duck, package, formula):
    spoil(duck, package, *FIRST_RELEASE[formula])
    with pytest.raises(AssertionError, match="is wrong"):
        simulate(duck, "table", seed=1, turns=30)


def test_the_simulation_catches_a_handover_that_keeps_its_grants(emulated, package):
    spoil(emulated, package, "workspaces/actions/handover.sql", "ungranted_replacements", "replacements")
    with pytest.raises(AssertionError, match="a leak: role"):
        simulate(emulated, "table", seed=1, turns=8)


def test_the_simulation_catches_a_location_that_keeps_its_last_clients_files(duck, package):
    spoil(duck, package, "queries/files/manifests.sql", '"null" if is_withdrawal else ', "")
    with pytest.raises(AssertionError, match="a leak"):
        simulate(duck, "table", seed=1, turns=30)
