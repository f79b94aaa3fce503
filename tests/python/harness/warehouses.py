"""The engines that tests run on. Each gives a dbt profile and a connection of the test's own."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import psycopg2.extras
import snowflake.connector

from harness.postgres_server import ADMIN, PASSWORD

REAL_LOGIN = {
    "account": "SNOWFLAKE_ACCOUNT",
    "user": "SNOWFLAKE_USER",
    "warehouse": "SNOWFLAKE_WAREHOUSE",
    "database": "SNOWFLAKE_DATABASE",
    "role": "SNOWFLAKE_ROLE",
    "private_key_path": "SNOWFLAKE_PRIVATE_KEY_PATH",
    "private_key_passphrase": "DBT_ENV_SECRET_SNOWFLAKE_KEY_PASSPHRASE",
    "password": "DBT_ENV_SECRET_SNOWFLAKE_PASSWORD",
}


def real_login():
    return {key: os.environ[name] for key, name in REAL_LOGIN.items() if os.environ.get(name)}


def has_account():
    return {"account", "user", "warehouse", "database"} <= set(real_login())


class Warehouse:
    """Table and view helpers over `sql`, which writes {s} for the test's schema."""

    def __init__(self):
        self.schema = f"t{secrets.token_hex(4)}"

    def sql(self, statement):
        return self.execute(statement.replace("{s}", self.schema))

    def execute_all(self, statements):
        for statement in statements:
            self.execute(statement)

    def value(self, statement):
        return self.sql(statement)[0][0]

    def literal(self, value):
        if value is None:
            return "null"
        if isinstance(value, bool | int):
            return str(value)
        text = json.dumps(value) if isinstance(value, dict | list) else str(value)
        text = text.replace("'", "''")
        return f"'{self.escaped(text)}'"

    def table(self, name, columns, rows):
        """Replaces a table. `columns` is "name kind, ...", where a kind is in `types` or is an SQL type."""
        fields = [column.strip().rsplit(" ", 1) for column in columns.split(", ")]
        self.sql(
            f"create or replace table {{s}}.{name} ({', '.join(f'{n} {self.types.get(k, k)}' for n, k in fields)})"
        )
        self.insert(name, rows, [kind for _, kind in fields])

    def insert(self, name, rows, kinds=None):
        if not rows:
            return
        names = [f"c{place}" for place in range(len(rows[0]))]
        kinds = kinds or [None] * len(names)
        picked = ", ".join(self.parse_json.format(n) if k == "object" else n for n, k in zip(names, kinds, strict=True))
        values = ", ".join(f"({', '.join(map(self.literal, row))})" for row in rows)
        self.execute(
            f"insert into {self.schema}.{name} select {picked} from (values {values}) as v({', '.join(names)})"
        )

    def relations(self):
        """Every table and view of the test's schemas, as {"schema suffix.name": "table" or "view"}."""
        rows = self.sql("select table_schema, table_name, table_type from information_schema.tables")
        return {
            f"{schema.lower().removeprefix(self.schema).lstrip('_')}.{name.lower()}": kind.split()[-1].lower()
            for schema, name, kind in rows
            if schema.lower().startswith(self.schema)
        }

    def let_go(self):
        """Frees the warehouse for a command."""


class DuckDB(Warehouse):
    name = "duckdb"
    parse_json = "{}"

    def __init__(self, folder):
        super().__init__()
        self.types = {"object": "json", "time": "timestamp", "zoned": "timestamptz", "text": "varchar"}
        self.file = folder / "warehouse.duckdb"
        self._connection = None
        self.profile = {"type": "duckdb", "path": self.path, "schema": self.schema}
        # Its threads cost more than they save on a few rows, and the other core runs other tests.
        self.profile["config_options"] = {"threads": 1}
        self.sql("create schema {s}")

    @property
    def path(self):
        self.let_go()
        return str(self.file)

    def let_go(self):
        if self._connection:
            self._connection.close()
            self._connection = None

    close = let_go

    def escaped(self, text):
        return text

    def execute(self, statement):
        self._connection = self._connection or duckdb.connect(self.file, config={"threads": 1})
        with self._connection.cursor() as session:
            return session.execute(statement).fetchall()

    def execute_all(self, statements):
        self.execute(";\n".join(["begin", *statements, "commit"]))

    def columns(self, relation):
        return [(row[0], row[1]) for row in self.sql(f"describe {relation}")]


class Postgres(Warehouse):
    """A database of the test's own. Its owner, whom dbt logs in as, has no right beyond those that the manual asks."""

    name = "postgres"
    parse_json = "cast({} as jsonb)"

    def __init__(self, server):
        super().__init__()
        self.types = {"object": "jsonb", "time": "timestamp", "zoned": "timestamptz", "double": "float8"}
        self.server, self.database, self._sessions, self._roles = server, f"db_{self.schema}", [], set()
        self._admin = self.session(ADMIN, "postgres")
        self.add_role(self.schema, "in role pg_signal_backend")
        self._admin(f"create database {self.database} owner {self.schema}")
        self.profile = {"type": "postgres", "schema": self.schema, **server.login(self.schema, self.database)}
        self.execute = self.session(self.schema)
        self.sql("create schema {s}")

    def add_role(self, name, options=""):
        if name not in self._roles:
            self._admin(f"create role {name} login password '{PASSWORD}' {options}")
            self._roles.add(name)

    def session(self, user=ADMIN, database=None):
        """Logs in, and returns a function that runs a statement there."""
        connection = psycopg2.connect(**self.server.login(user, database or self.database))
        connection.autocommit = True
        psycopg2.extras.register_default_jsonb(connection, loads=str)
        self._sessions.append(connection)

        def execute(statement):
            cursor = connection.cursor()
            cursor.execute(statement.replace("{s}", self.schema))
            return cursor.fetchall() if cursor.description else []

        return execute

    def escaped(self, text):
        return text

    def table(self, name, columns, rows):
        fields = [column.strip().rsplit(" ", 1) for column in columns.split(", ")]
        created = ", ".join(f"{column} {self.types.get(kind, kind)}" for column, kind in fields)
        self.sql(f"drop table if exists {{s}}.{name} cascade; create table {{s}}.{name} ({created})")
        self.insert(name, rows)

    def insert(self, name, rows, kinds=None):
        if rows:
            values = ", ".join(f"({', '.join(map(self.literal, row))})" for row in rows)
            self.execute(f"insert into {self.schema}.{name} values {values}")

    def columns(self, relation):
        return self.sql(
            "select attname, upper(format_type(atttypid, atttypmod)) from pg_attribute"
            f" where attrelid = '{relation}'::regclass and attnum > 0 and not attisdropped order by attnum"
        )

    def close(self):
        self._admin(f"drop database {self.database} with (force)")
        self._admin(f"drop role if exists {', '.join(self._roles)}")
        for connection in self._sessions:
            connection.close()


class Snowflake(Warehouse):
    name = "snowflake"
    parse_json = "parse_json({})"

    def __init__(self, emulator):
        super().__init__()
        self.types = {"object": "variant", "time": "timestamp_ntz", "zoned": "timestamp_tz", "text": "varchar"}
        self.emulator = emulator
        login = self._emulated_login() if emulator else real_login()
        login["platform_detection_timeout_seconds"] = 0
        self.profile = {"type": "snowflake", "schema": self.schema, **login}
        renamed = {"private_key_path": "private_key_file", "private_key_passphrase": "private_key_file_pwd"}
        self._connection = snowflake.connector.connect(**{renamed.get(key, key): value for key, value in login.items()})
        if not emulator:  # Keeps secrets out of the profile's file.
            for key, name in REAL_LOGIN.items():
                if key in login and "SECRET" in name:
                    self.profile[key] = f"{{{{ env_var('{name}') }}}}"
        self.sql("create schema {s}")
        self._log_start = len(emulator.statements()) if emulator else 0

    def _emulated_login(self):
        place = {"host": "127.0.0.1", "port": self.emulator.port, "protocol": "http", "insecure_mode": True}
        return {
            "account": "test",
            "user": "test",
            "password": "test",
            "warehouse": "wh",
            "database": f"db_{self.schema}",
            **place,
        }

    def escaped(self, text):
        return text.replace("\\", "\\\\")

    def execute(self, statement):
        return self._connection.cursor().execute(statement).fetchall()

    def columns(self, relation):
        return [(row[0], row[1]) for row in self.sql(f"describe table {relation}")]

    def statements(self):
        """What the emulator has received since this was last asked."""
        statements = self.emulator.statements()
        fresh, self._log_start = statements[self._log_start :], len(statements)
        return fresh

    def close(self):
        if self.emulator:
            self.sql("drop database db_{s}")
        else:
            for (schema,) in self.sql("select schema_name from information_schema.schemata"):
                if schema.lower().startswith(self.schema):
                    self.sql(f'drop schema "{schema}" cascade')
        self._connection.close()


class Emulator:
    def __init__(self, folder):
        self.log = folder / "statements.jsonl"
        self.log.touch()
        self._read, self._statements, self._foreign = 0, [], set()
        script = Path(__file__).with_name("emulator.py")
        with (folder / "emulator.log").open("w") as errors:
            command = [sys.executable, script, self.log]
            self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        self.port = int(self._process.stdout.readline())

    def statements(self):
        with self.log.open("rb") as file:
            file.seek(self._read)
            lines = [line for line in file if line.endswith(b"\n")]
        self._read += sum(map(len, lines))
        self._statements += map(json.loads, lines)
        return self._statements

    @contextmanager
    def serving_other_code(self):
        start = len(self.statements())
        yield
        self._foreign.update(range(start, len(self.statements())))

    def own_statements(self):
        return [text for place, text in enumerate(self.statements()) if place not in self._foreign]

    def stop(self):
        self._process.kill()
        self._process.communicate()
