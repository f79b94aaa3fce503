{#
    Times come as text, since the connector would cut them to microseconds. Floats come as they are, since their text
    would lose digits.
#}
{% macro snowflake__outstage_fetched_columns(columns) %}
    {% set moment = "replace(to_char(cast({} as timestamp_ntz), 'YYYY-MM-DD HH24:MI:SS.FF9'), ' ', 'T')" %}
    {% set forms = [
        ["FLOAT|DOUBLE|REAL", "{}", ["DOUBLE"]],
        ["BOOLEAN", "{}", ["BOOLEAN"]],
        ["NUMBER", "cast({} as varchar)", ["{}"]],
        ["DATE", "to_char(cast({} as date), 'YYYY-MM-DD')", ["DATE"]],
        ["TIMESTAMP_NTZ", moment, ["TIMESTAMP", "TIMESTAMP_NS", "VARCHAR"]],
        ["TIMESTAMP", moment.format("convert_timezone('UTC', {})") ~ " || 'Z'", ["TIMESTAMPTZ", "VARCHAR"]],
        ["TIME", "to_char(cast({} as time), 'HH24:MI:SS.FF9')", ["TIME", "VARCHAR"]],
        ["BINARY", "hex_encode({})", ["BLOB"]],
        ["VARIANT|OBJECT$|ARRAY$", "to_json({})", ["JSON", "VARCHAR"]],
        ["OBJECT|ARRAY|MAP", "to_json(cast({} as variant))", ["JSON", "VARCHAR"]],
        ["VECTOR", "to_json(cast({} as array))", ["JSON", "VARCHAR"]],
        ["GEO", "st_asewkt({})", ["VARCHAR"]],
        ["", "cast({} as varchar)", ["VARCHAR"]],
    ] %}
    {{ return(outstage.columns_in_forms(columns, forms)) }}
{% endmacro %}
