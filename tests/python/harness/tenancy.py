"""The simulation's clients as they see themselves served: by files, by a role and by a share."""

from harness.privileges import Privileges
from harness.recipient import folder_reader, traces_of

FORMATS = [None, "csv", "duckdb"]
CHANGES = ["swap", "swap", "leave", "new location", "new format", "swapped locations", "nothing"]


class Tenancy:
    def __init__(self, project, clients, rng, seen):
        self.project, self.clients, self.rng, self.seen = project, clients, rng, seen
        self.entries, self.filed, self.deck = {}, {}, []
        # A reader's name ends in the number of the client that it works for, for good.
        self.privileges = Privileges(lambda reader: clients[int(reader[-1])])
        self.has_log = bool(getattr(project.db, "emulator", None))

    def change(self, registry):
        """Changes `registry`, {workspace: client}, at random, and returns its rows."""
        rng = self.rng
        one, other = rng.sample(list(registry), 2)
        entry, others = (self.entries.setdefault(name, {}) for name in (one, other))
        self.deck = self.deck or rng.sample(CHANGES, len(CHANGES))  # So that a short history has each.
        kind = self.deck.pop()
        self.seen[kind] += 1
        if kind == "swap":
            registry[one], registry[other] = registry[other], registry[one]
        elif kind == "leave" and len(registry) > 2:
            del registry[one], self.entries[one]
        elif kind == "new location":
            entry["files_url"] = f"./own/{self.seen[kind]}"
        elif kind == "new format":
            entry["files_format"] = rng.choice(FORMATS)
        elif kind == "swapped locations":
            places = self.place(other), self.place(one)
            entry["files_url"], others["files_url"] = (f"{place}/" for place in places)
            # A workspace that joins or returns must not find its default location taken.
            for name in (one, other):
                if not self.place(name).startswith("./own/"):
                    self.entries[name]["files_url"] = f"./own/{name}_{self.seen[kind]}"

        self.rows = [
            {
                "workspace_id": workspace,
                "client_id": client,
                **self.entries.get(workspace, {}),
                "reader_role": self.reader("R", client),
                "snowflake_share": self.reader("S", client),
            }
            for workspace, client in registry.items()
        ]
        return self.rows

    def reader(self, letter, client):
        variant = self.rng.choices(["A", "B", None], [6, 1, 1])[0]
        return variant and f"{letter}{variant}{self.clients.index(client)}"

    def place(self, workspace):
        return (self.entries.get(workspace, {}).get("files_url") or f"./exports/{workspace}").rstrip("/")

    def check(self, registry, live_rows, causes):
        """`live_rows` has each object's rows as promised, and `causes` why it failed in this run, if it did."""
        for workspace, client in registry.items():
            place = self.place(workspace)
            if self.filed.get(place, [None])[0] != (workspace, client):
                self.filed[place] = (workspace, client), {}
            tables = self.filed[place][1]
            for name, rows in live_rows.items():
                own = sorted(row.published for row in rows if row.client == client)
                # A table that failed may be written again, as it last loaded, beside others.
                if not causes[name] or name in tables:
                    tables[name] = [*tables[name], own] if causes[name] else [own]
        for place, ((workspace, client), tables) in self.filed.items():
            self.check_files(self.project.folder / place, workspace, client, tables)
        if self.has_log:
            self.check_readers([name for name, cause in causes.items() if not cause])

    def check_files(self, folder, workspace, client, tables):
        reader = folder_reader(folder)
        # As a row's second value, in Python's spelling or CSV's. Three bare letters could be any file's by chance.
        spellings = {
            spelling.format(other) for other in self.clients if other != client for spelling in (", '{}', ", ",{},")
        }
        assert traces_of(folder, spellings) == set(), f"a leak in {folder}"
        assert reader.manifest["workspace_id"] == workspace and set(reader.tables) == set(tables)
        for name, choices in tables.items():
            assert sorted(reader.rows(name)) in choices, f"{folder}/{name} is wrong"

    def check_readers(self, loaded):
        """No reader ever saw another client's rows, and each named one now sees its own."""
        db = self.project.db
        self.privileges.replay(db.statements())
        for row in self.rows:
            schema = f"db_{db.schema}.{db.schema}_{row['workspace_id']}".upper()
            named = {
                f"{kind} {row[key]}"
                for kind, key in [("role", "reader_role"), ("share", "snowflake_share")]
                if row[key]
            }
            for table in [*loaded, "export_summary"]:
                readers = self.privileges.readers_of(f"{schema}.{table.upper()}")
                assert {reader for reader in readers if "HAND" not in reader} == named
            self.seen.update(f"{reader.split()[0]} reads" for reader in named)

            # As an admin might. Outstage does not know of this role, so only a replace can take its grant.
            role = f"role HAND{self.clients.index(row['client_id'])}"
            grants = [f"usage on database db_{db.schema}", f"usage on schema {schema}"]
            grants += [f"select on table {schema}.{table}" for table in loaded]
            self.privileges.replay(f"grant {grant} to {role}" for grant in grants)
            self.seen["granted by hand"] += 1
