"""Snowflake's privileges, as its manual gives them, over the emulator's statement log. The emulator enforces none.

Reading needs USAGE on the database and the schema, and SELECT on the table. A replaced table keeps its grants only
with COPY GRANTS, and a dropped one loses them. A share takes no view that is not secure.
"""

import re
from collections import defaultdict

EVERY_CLIENT = "*"
GRANT = r"(grant|revoke) (?:usage|select) on (?:database|schema|table|view) (\S+) (?:to|from) ((?:role|share) \S+)"
CREATE = r"create (or replace )?(secure )?(?:transient )?(table|view) (if not exists )?(\S+) (.*?)\bas (.*)"


def clients_in(select):
    """Whose rows a select can give. One that this does not recognise may give anyone's."""
    if re.fullmatch(r"select [^()]*(\([^()]*\))? from \S+ where false", select):
        return set()
    slices = r"select [\w, ]+ from \S+ where (?:false|\(x__client_id in \(([^()]*)\)\)) and not x__deleted"
    slices += r"( and x__bucket in \([^()]*\))?"
    one_summary = r"select [\w, ]+ from \S+ where owner = '\w+/([^']*)'"
    if found := re.fullmatch(slices, select):
        return set(re.findall(r"'([^']*)'", found[1] or "")) - {""}
    return {found[1]} if (found := re.fullmatch(one_summary, select)) else {EVERY_CLIENT}


class Privileges:
    def __init__(self, clients_of):
        """`clients_of` gives the clients whose rows a reader, such as "role R1", may see."""
        self.clients_of, self.replayed = clients_of, 0
        self.clients, self.grants, self.plain_views = {}, defaultdict(set), set()

    def replay(self, statements):
        for statement in statements:
            text = " ".join(re.sub(r"(?s)/\*.*?\*/", "", statement).replace('"', "").rstrip("; \n").split())
            self.apply(text)
            self.replayed += 1
            for table, clients in self.clients.items():
                for reader in sorted(self.readers_of(table)):
                    assert clients <= self.clients_of(reader), f"a leak: {reader} reads {table} after: {text}"

    def apply(self, text):
        if change := re.fullmatch(GRANT, text.removesuffix(" cascade")):
            verb, name, reader = change[1], change[2].upper(), change[3]
            assert name.count(".") < 2 or name in self.clients, f"no such table: {text}"
            assert not (reader.startswith("share") and name in self.plain_views), f"not secure: {text}"
            (self.grants[name].add if verb == "grant" else self.grants[name].discard)(reader)
        elif created := re.fullmatch(CREATE, text):
            _, is_secure, kind, if_absent, name, options, select = created.groups()
            name = name.upper()
            if not (if_absent and name in self.clients):
                is_own_copy = select.upper() == f"SELECT * FROM {name}"
                self.clients[name] = self.clients[name] if is_own_copy else clients_in(select)
                (self.plain_views.add if kind == "view" and not is_secure else self.plain_views.discard)(name)
                if "copy grants" not in options:
                    self.grants.pop(name, None)
        elif dropped := re.fullmatch(r"drop (?:table|view|schema) (?:if exists )?(\S+)", text):
            for name in [
                name for name in {*self.clients, *self.grants} if f"{name}.".startswith(f"{dropped[1].upper()}.")
            ]:
                self.clients.pop(name, None)
                self.grants.pop(name, None)
        elif written := re.match(r"(?:insert into|update|merge into) (\S+)", text):
            self.clients[written[1].upper()] = {EVERY_CLIENT}
        else:
            assert not re.match(r"(?i)grant|revoke|alter (share|view)", text), f"not modelled: {text}"

    def readers_of(self, table):
        schema = table.rpartition(".")[0]
        return self.grants[table] & self.grants[schema] & self.grants[schema.partition(".")[0]]
