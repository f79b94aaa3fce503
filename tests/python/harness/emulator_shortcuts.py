"""Spares fakesnow work that has no effect on a statement's result."""

import gc

from fakesnow import cursor, server
from fakesnow.cursor import FakeSnowflakeCursor as Cursor
from sqlglot import exp

# Rewrites of a whole statement, which need to see only its root.
STATEMENT_REWRITES = (
    *("alter_", "create_", "drop_", "show_", "set_schema", "update_variables", "tag"),
    *("extract_comment_", "extract_text_length", "list_stage", "put_stage"),
)
# Rewrites that do nothing unless the statement has a node of one of these kinds.
NEEDED_NODES = {
    "identifier": (exp.Anonymous, exp.DynamicIdentifier),
    "current_version": exp.CurrentVersion,
    "try_parse_json": exp.Anonymous,
    "split": exp.Split,
    "trim_cast_varchar": exp.Trim,
    "indices_to_json_extract": exp.Bracket,
    "json_extract_": (exp.Bracket, exp.JSONExtract, exp.JSONExtractScalar),
    "flatten": (exp.Explode, exp.Lateral),
    "regex_replace": exp.RegexpReplace,
    "regex_substr": exp.RegexpExtract,
    "result_scan": exp.TableFromRows,
    "values_columns": exp.Values,
    "sample": exp.TableSample,
    "random": exp.Rand,
    "array_size": exp.ArraySize,
    "array_agg": exp.ArrayAgg,
    "object_agg": exp.ObjectAgg,
    "array_construct": (exp.Array, exp.ArrayConcat, exp.ArrayConstructCompact),
    "dateadd_": exp.DateAdd,
    "datediff_": exp.DateDiff,
    "haversine": exp.Anonymous,
    "hex_string": exp.HexString,
    "sha256": (exp.SHA2, exp.SHA2Digest, exp.Anonymous),
    "alias_in_join": exp.Join,
    "alias_in_where": (exp.Struct, exp.StarMap, exp.JSONObject),
}


class Rewriting:
    """Stands in for the statement, which fakesnow would walk from end to end for each of its 75 rewrites."""

    def __init__(self, statement):
        self.statement = statement
        self.kinds = {type(node) for node in statement.walk()}

    def transform(self, rewrite, copy, **options):
        name = rewrite.__code__.co_names[1] if rewrite.__name__ == "<lambda>" else rewrite.__name__
        needed = next((kinds for start, kinds in NEEDED_NODES.items() if name.startswith(start)), exp.Expr)
        if name.startswith(STATEMENT_REWRITES):
            self.statement = rewrite(self.statement, **options)
        elif any(issubclass(kind, needed) for kind in self.kinds):
            self.statement = self.statement.transform(rewrite, copy=copy, **options)
        return self


class Forgetful(dict):
    """Stands in for fakesnow's store of every result and its syntax tree, which only RESULT_SCAN would read."""

    def __setitem__(self, query_id, result):
        pass


def install():
    server.shared_fs.results_cache = Forgetful()
    transform, run, parse, parsed = Cursor._transform, Cursor._execute, cursor.parse_one, {}

    def parse_for_the_cursor_too(sql):
        parsed.clear()  # What the emulator answers by itself never reaches the cursor.
        statement = parsed[sql] = parse(sql)
        return statement

    def run_and_note_columns(self, statement, params=None):
        """To learn them, stock parses and plans the statement a second time, under DESCRIBE."""
        run(self, statement, params)
        self.columns = [(name, str(kind), None, None, None, None) for name, kind, *_ in self._duck_conn.description]

    server.parse_one = parse_for_the_cursor_too
    cursor.parse_one = lambda sql, **options: parsed.pop(sql, None) or parse(sql, **options)
    Cursor._transform = lambda self, statement, params: transform(self, Rewriting(statement), params).statement
    Cursor._execute, Cursor._describe_last_sql = run_and_note_columns, lambda self: self.columns
    gc.freeze()
    gc.set_threshold(100_000)
