"""Seeded lives of a product: ordinary change is never held, and a bad deploy always is."""

import random
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count, product

import pytest

START = datetime(2026, 3, 1)


def published(project, table, clients, columns="*"):
    """{client: its rows}, in one query."""
    selects = (f"select '{client}', {columns} from {{s}}_{client}.{table}" for client in clients)
    return by_client(project.db.sql(" union all ".join(selects)))


def by_client(rows):
    grouped = defaultdict(list)
    for client, *values in sorted(rows, key=repr):
        grouped[client].append(tuple(values))
    return grouped


class Life:
    """Customers who come, grow and go. Rows start with their client."""

    def __init__(self, rng):
        self.rng, self.day, self.serials = rng, 0, count(1)
        self.clients, self.founders = [], 60
        self.orders, self.invoices, self.tickets, self.projects, self.daily = [], [], [], [], []
        for _ in range(self.founders):
            self.join()

    def join(self):
        client = f"c{next(self.serials)}"
        self.clients.append(client)
        for _ in range(self.rng.choice([1, 3, 25, 40])):
            self.grow(client)
        # The founders' projects are numbered together, and a later customer brings its own numbers.
        is_founder = len(self.clients) <= self.founders and not self.day
        self.projects += [(client, len(self.projects) + n if is_founder else n, client) for n in range(25)]

    def grow(self, client):
        rng, time = self.rng, START + timedelta(hours=self.day)
        self.orders.append((client, next(self.serials), rng.randrange(5)))
        for rows in (self.invoices, self.tickets):
            rows.append((client, time, False, sum(row[0] == client for row in rows) + 1, rng.randrange(3)))

    def turn(self):
        rng = self.rng
        self.day += 1
        for client in rng.sample(self.clients, 2):
            self.clients.remove(client)
        for name in ("orders", "invoices", "projects"):
            setattr(self, name, [row for row in getattr(self, name) if row[0] in self.clients])
        for _ in range(2):
            self.join()
        for client in rng.choices(self.clients, k=rng.choice([5, 200])):
            self.grow(client)
        self.orders = [row for row in self.orders if rng.random() < 0.98]
        closing = rng.choice(self.clients)
        self.invoices = [(c, time, gone or c == closing, *rest) for c, time, gone, *rest in self.invoices]

    def stage(self):
        rng, versions = self.rng, "x__timestamp time, x__deleted boolean, cp__id int, n int"
        self.daily += [(client, self.day, rng.randrange(4), f"{client} Ltd") for client in self.clients]
        alerts = [(client, 1, "low") for client in rng.sample(self.clients, 12 * (self.day % 2))]
        return {
            "orders": ("cp__id int, n int", self.orders),
            "lines": ("cp__line int, id int, n int", [(c, n, *rest) for n, (c, *rest) in enumerate(self.orders)]),
            "invoices": (versions, self.invoices),
            "tickets": (versions, [row for row in self.tickets if row[1] >= START + timedelta(hours=self.day)]),
            "projects": ("cp__id int, owner text", self.projects),
            "daily": ("day int, n int, name text", [row for row in self.daily if row[1] > self.day - 3]),
            "today": ("a int, b int", [(client, rng.randrange(9), rng.randrange(9)) for client in self.clients]),
            "alerts": ("cp__id int, level text", alerts),
            "queue": ("cp__id int", [(client, n) for client in self.clients for n in range(rng.randrange(4))]),
        }


@pytest.mark.long
def test_ordinary_life_is_never_held(duck):
    life = Life(random.Random(25))
    for _ in range(5):
        stage = life.stage()
        for name, (columns, rows) in stage.items():
            added = life.day // 3
            columns += "".join(f", extra_{number} int" for number in range(added))
            duck.db.table(f"out_{name}", f"x__client_id text, {columns}", [(*row, *[7] * added) for row in rows])
        readings = {"out_invoices": "all", "out_tickets": "changes"}
        duck.configure(segments={"c": {"workspaces": life.clients, "load_as": "view", "stage_holds": readings}})

        assert duck.run().codes <= {"retired_workspaces", "unregistered_clients"}

        assert published(duck, "orders", life.clients, "id, n") == by_client(life.orders)
        life.turn()


JOIN = "from {s}.orders as o inner join {s}.accounts as a on o.account = a.id"
CROSS_JOIN = JOIN.replace("a.id", "o.account")
# Each is the model before and after, as (its client ID, its further columns, the rest).
DEPLOYS = {
    "cross": (("a.id", "", JOIN), ("a.id", "", CROSS_JOIN)),
    "cross_with_new_column": (("a.id", "", JOIN), ("a.id", ", a.name", CROSS_JOIN)),
    "cross_with_old_column": (("a.id", ", a.name", JOIN), ("a.id", ", a.name", CROSS_JOIN)),
    "shifted": (("a.id", "", JOIN), ("a.id + 1", "", JOIN)),
    "constant": (("a.id", "", JOIN), ("3", "", JOIN)),
    "lost_filter": (
        ("a.id", "", "from {s}.orders as o, {s}.accounts as a where o.account = a.id"),
        ("a.id", "", "from {s}.orders as o, {s}.accounts as a where o.account = a.id or a.id = 3"),
    ),
    "emptied": (("a.id", "", JOIN), ("a.id", "", f"{JOIN} where false")),
}
TIME = "timestamp '2026-03-01' as x__timestamp, o.id as cp__id"
SHAPES = {"keyless": "o.id", "keyed": "o.id as cp__id", "unset": TIME, "all": TIME, "changes": TIME}


@pytest.mark.long
def test_a_bad_deploy_is_held_before_anything_is_published_and_its_revert_is_not(duck):
    rng, clients = random.Random(25), range(8)
    duck.db.table("accounts", "id int, name text", [(client, f"Account {client}") for client in clients])
    owners = rng.choices(clients, [0, *(rng.choice([1, 5, 30]) for _ in clients[1:])], k=300)
    duck.db.table("orders", "id int, account int, n int", [(n, c, rng.randrange(3)) for n, c in enumerate(owners)])
    # An empty list of changes is no loss.
    objects = [pair for pair in product(DEPLOYS, SHAPES) if pair != ("emptied", "changes")]
    readings = {f"out_{deploy}_{shape}": shape for deploy, shape in objects if shape in ("all", "changes")}
    workspaces = [{"workspace_id": f"w{client}", "client_id": str(client)} for client in clients]
    duck.configure(segments={"c": {"workspaces": workspaces, "load_as": "view", "stage_holds": readings}})

    def deploy(version):
        for name, shape in objects:
            client, columns, rest = DEPLOYS[name][version]
            select = f"select {client} as x__client_id, {SHAPES[shape]}, o.n{columns} {rest}"
            duck.db.sql(f"create or replace view {{s}}.out_{name}_{shape} as {select}")

    def everything():
        return {pair: published(duck, "_".join(pair), [f"w{client}" for client in clients]) for pair in objects}

    deploy(0)
    duck.run()
    before = everything()
    deploy(1)

    result = duck.run(code=1)

    held = {part["subject"] for part in result.parts.values() if part.get("held")}
    assert held == {f"out_{name}_{shape}" for name, shape in objects}
    assert everything() == before
    deploy(0)
    assert duck.run().updated == []
