"""Keeps the grants on schemas, and their future grants, so that SHOW can list them. It enforces none."""

import re

CHANGE = (
    r"(GRANT|REVOKE) (.+?) ON (?:FUTURE (.+)S IN )?SCHEMA (\S+) (?:TO|FROM) (ROLE|DATABASE ROLE|SHARE) (\S+)( CASCADE)?"
)
COLUMNS = {False: ["privilege", "granted_on", "granted_to"], True: ["privilege", "grant_on", "grant_to"]}
grants = set()


def follow(statement):
    """Notes a grant or a revoke. For a SHOW, returns the select that answers it."""
    text = " ".join(re.sub(r"(?s)/\*.*?\*/", "", statement).replace('"', "").upper().rstrip("; \n").split())
    if change := re.fullmatch(CHANGE, text):
        verb, privilege, kind, schema, grantee_kind, grantee, _ = change.groups()
        shown = f"ORG.ACCOUNT.{grantee}" if grantee_kind == "SHARE" else grantee
        row = (privilege, (kind or "SCHEMA").replace(" ", "_"), grantee_kind.replace(" ", "_"), shown)
        (grants.add if verb == "GRANT" else grants.discard)((schema, bool(kind), row))
    elif show := re.fullmatch(r"SHOW (?:GRANTS ON|(FUTURE) GRANTS IN) SCHEMA (\S+)", text):
        is_future = bool(show[1])
        rows = [row for *place, row in sorted(grants) if place == [show[2], is_future]]
        values = ", ".join(map(repr, [("OWNERSHIP", "SCHEMA", "ROLE", "LOADER"), *rows]))
        columns = ", ".join(f'"{name}"' for name in [*COLUMNS[is_future], "grantee_name"])
        condition = """ where "privilege" <> 'OWNERSHIP'""" * is_future
        return f"select * from (values {values}) as listed({columns}){condition}"
    return None
