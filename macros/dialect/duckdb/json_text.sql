{#
    to_json would turn the decimal 1.50 into 1.5, and a VARIANT would turn a MAP into a list. So an object with decimals
    is written entry by entry, and no label's text depends on the type of another.
#}
{% macro duckdb__outstage_object_column_text(column, data_type) %}
    {{ return(column if data_type == "JSON" else outstage.duckdb_json_text(column, data_type, 0)) }}
{% endmacro %}

{% macro duckdb_json_text(value, data_type, depth) %}
    {% set unquoted = modules.re.sub("\"[^\"]*\"|'[^']*'", "", data_type) %}
    {% set list_type = modules.re.fullmatch("(?s)(.*)\\[\\d*\\]", data_type) %}
    {% set item = "item_" ~ depth %}
    {% if not modules.re.search("\\bDECIMAL\\(|\\bVARIANT\\b(?! \\w)", unquoted) %}
        {{ return("to_json(" ~ value ~ ")") }}
        {% elif (depth or data_type == "VARIANT") and "MAP(" not in unquoted %}
        {{ return("cast(cast(" ~ value ~ " as variant) as json)") }}
    {% elif list_type %}
        {% set text = "coalesce(cast({} as varchar), 'null')".format(
            outstage.duckdb_json_text(item, list_type[1], depth + 1)
        ) %}
        {{ return(outstage.duckdb_joined_items(value, item, text, "[]")) }}
    {% elif data_type.startswith("MAP(") %}
        {% set entry = "concat(to_json(cast({}.key as varchar)), ':', coalesce(cast({} as varchar), 'null'))".format(
            item, outstage.duckdb_json_text(item ~ ".value", outstage.duckdb_type_parts(data_type)[1], depth + 1)
        ) %}
        {{ return(outstage.duckdb_joined_items("map_entries(" ~ value ~ ")", item, entry, "{}")) }}
    {% elif not data_type.startswith("STRUCT(") %} {{ return("to_json(" ~ value ~ ")") }}
    {% endif %}

    {% set entries = [] %}
    {% for part in outstage.duckdb_type_parts(data_type) %}
        {% set field = modules.re.fullmatch('(?s)(?:"((?:[^"]|"")*)"|(\\S+)) (.*)', part) %}
        {% set name = outstage.literal(field[2] or field[1].replace('""', '"')) %}
        {% do entries.append("to_json({}), ':', coalesce(cast({} as varchar), 'null')".format(
            name, outstage.duckdb_json_text("struct_extract_at({}, {})".format(value, loop.index), field[3], depth + 1)
        )) %}
    {% endfor %}
    {{ return("case when " ~ value ~ " is not null then concat('{', " ~ entries | join(", ',', ") ~ ", '}') end") }}
{% endmacro %}

{% macro duckdb_joined_items(items, item, text, brackets) %}
    {% set joined = "list_aggregate(list_transform({}, lambda {}: {}), 'string_agg', ',')".format(items, item, text) %}
    {{ return(
        "case when {} is not null then concat('{}', {}, '{}') end".format(items, brackets[0], joined, brackets[1])
    ) }}
{% endmacro %}

{# What stands between a type's outer parentheses, split at its own commas. #}
{% macro duckdb_type_parts(data_type) %}
    {% set parts, open = [[]], [] %}
    {% for token in modules.re.findall("\"[^\"]*\"|'[^']*'|[^\"'(),]+|.", data_type.partition("(")[2][:-1]) %}
        {% if token == "," and not open %} {% do parts.append([]) %}
        {% else %}
            {% do parts[-1].append(token) %} {% do open.append(token) if token == "(" else open.pop() if token == ")" %}
        {% endif %}
    {% endfor %}
    {{ return(parts | map("join") | map("trim") | list) }}
{% endmacro %}
