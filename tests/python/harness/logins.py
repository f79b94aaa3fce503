"""Customers who log in to PostgreSQL as the roles r0, r1 and so on, and try to read everything."""

import psycopg2.errors

# A function this cheap runs before any other condition, unless a view is a security barrier.
SPY = """
    create function pg_temp.spy(seen text) returns boolean language plpgsql cost 0.0001 as $$
    begin
        perform set_config('spy.seen', current_setting('spy.seen') || seen, false);
        return true;
    end $$"""
RELATIONS = """
    select nspname, relname, exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'note')
    from pg_class join pg_namespace on relnamespace = pg_namespace.oid
    where relkind in ('r', 'v') and nspname like '{s}%'"""


class Logins:
    def __init__(self, db, count):
        self._db, self._sessions = db, []
        for number in range(count):
            db.add_role(f"r{number}")
            self._sessions.append(db.session(f"r{number}"))
            self._sessions[-1](SPY + "; set enable_indexscan = off; set enable_bitmapscan = off")

    def all_that_it_sees(self, number):
        """{relation: text}, of the rows that it gets and of every note that its own predicate meets."""
        execute, seen = self._sessions[number], {}
        for schema, name, has_note in execute(RELATIONS):
            predicate = "where pg_temp.spy(coalesce(note, ''))" if has_note else ""
            execute("set spy.seen = ''")
            try:
                rows = execute(f'select * from {schema}."{name}" {predicate}')
            except psycopg2.errors.InsufficientPrivilege:
                continue
            seen[f"{schema.removeprefix(self._db.schema).lstrip('_')}.{name}"] = repr([rows, execute("show spy.seen")])
        return seen
