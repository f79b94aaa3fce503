"""A second opinion on the SQL that the emulator accepted, from sqlfluff's Snowflake dialect."""

import hashlib
import re

import sqlglot
from sqlfluff.core import FluffConfig, Linter
from sqlglot import exp

SIZE_LIMIT = 1_000_000  # Snowflake's advice for one statement.
UNCHECKED = "/* a test's own set-up, which sqlfluff cannot read */"
VARYING = re.compile(
    r"""'(?:[^'\\]|\\.|'')*'|"(?:[^"]|"")*"|--[^\n]*|/\*.*?\*/|\b(?:db_)?t[0-9a-f]{8}\w*|\b\d+\b""", re.S
)


def shape(statement):
    """Statements that differ only in literals, quoted names and comments parse alike, so one stands for all."""
    return " ".join(VARYING.sub(lambda match: match[0][0] if match[0][0] in "'\"" else "0", statement).split())


def without_later_rows(statement):
    """Keeps the first rows of a test's own long inserts, on which sqlfluff would spend minutes."""
    long_insert = re.fullmatch(r"(insert into .*? from \(values .{200,}?\)), \(.*(\) as v\(.*)", statement, re.S)
    return "".join(long_insert.groups()) if long_insert else statement


def is_first_to_claim(folder, statement):
    try:
        (folder / hashlib.sha256(shape(statement).encode()).hexdigest()).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def unsettled_constructs(statement):
    """What Snowflake's manual neither shows nor forbids, and so must not be relied on."""
    if not re.search(r"(?is)\bselect\b.*\bselect\b", statement):
        return
    tree = sqlglot.parse_one(statement, dialect="snowflake")
    for named in tree.find_all(exp.CTE):
        query = named.parent.parent
        while query := query.parent:
            if named.alias in [outer.alias for outer in getattr(query, "ctes", [])]:
                yield f"the CTE {named.alias} within the scope of its namesake"
    for clause in tree.find_all(exp.With):
        if clause.recursive and (clause.find(exp.Qualify) or clause.find_ancestor(exp.Update, exp.Delete)):
            yield "a recursion over QUALIFY, or within a write"
    for select in tree.find_all(exp.Select):
        for value in select.expressions:
            if any(test.args.get("query") and test.parent_select is select for test in value.find_all(exp.In)):
                yield f"IN (SELECT) in the select list, at {value.alias}"


def statement_faults(statements, claims=None):
    """Of the processes that name one folder as `claims`, only one parses each shape."""
    faults = [f"too long: {text[:200]}" for text in statements if len(text) > SIZE_LIMIT]
    faults += [text[:200] for text in statements if text.startswith("DDL inside a transaction")]
    statements = [text for text in statements if not text.endswith(UNCHECKED)]
    # Snowflake's manual lets one ALTER SESSION set several parameters, and sqlfluff does not.
    statements = [
        text.replace(", ", "; alter session set ") if text.startswith("alter session set") else text
        for text in statements
    ]
    linter = Linter(config=FluffConfig(overrides={"dialect": "snowflake", "templater": "raw"}))
    for text in {shape(text): text for text in map(without_later_rows, statements)}.values():
        if claims and not is_first_to_claim(claims, text):
            continue
        faults += [f"{construct} in: {text[:200]}" for construct in set(unsettled_constructs(text))]
        faults += [f"{violation.desc()[:300]} in: {text[:200]}" for violation in linter.parse_string(text).violations]
    return faults
