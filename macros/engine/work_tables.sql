{# Runs a select into a temporary table, and returns its name. Storing under the same name again replaces it. #}
{% macro store(run, name, select) %}
    {% set table = outstage.work_table(run, name) %}
    {% do outstage.send(outstage.create_work_table(table, select)) %}
    {{ return(table) }}
{% endmacro %}

{# A snapshot's name is too long for some engines to take more, so a hash stands for it. #}
{% macro work_table(run, name) %}
    {% set identifier, schema = (
        "outstage_" ~ (local_md5(name) if name | length > 48 else name) ~ "__work", run.engine.memory_schema
    ) %}
    {% set table = schema ~ "." ~ identifier if schema else outstage.private_table(run, identifier) %}
    {% do run.work_tables.update({name: table}) %}
    {{ return(table) }}
{% endmacro %}

{# Rows from Jinja as a relation. They need a work table only if they are too long for one statement. #}
{% macro load_rows(run, name, columns, rows) %}
    {% set limit = run.engine.json_limit %}
    {% if not limit or tojson(rows) | length <= limit %} {{ return(outstage.given_rows(columns, rows)) }} {% endif %}
    {% set table = outstage.store(run, name, outstage.empty_select(columns)) %}
    {% do outstage.add_rows(run, table, columns, rows) %}
    {{ return(table) }}
{% endmacro %}

{% macro load_dicts(run, name, columns, rows) %}
    {{ return(outstage.load_rows(run, name, columns, outstage.values_of(rows, columns))) }}
{% endmacro %}

{% macro add_rows(run, table, columns, rows) %}
    {% set limit = run.engine.json_limit %}
    {% if limit and rows | length > 1 and tojson(rows) | length > limit %}
        {% for half in rows | slice(2) %} {% do outstage.add_rows(run, table, columns, half) %} {% endfor %}
    {% elif rows %}
        {% do outstage.send(
            outstage.insert_select(table, columns, "select * from " ~ outstage.given_rows(columns, rows) ~ " as given")
        ) %}
    {% endif %}
{% endmacro %}

{# Frees the memory of the named work tables, or of all. #}
{% macro drop_work_tables(run, names=none) %}
    {% set statements = [] %}
    {% for name in names or run.work_tables | list %}
        {% do statements.append("drop table if exists " ~ run.work_tables.pop(name)) %}
    {% endfor %}
    {% if statements and run.engine.memory_schema %} {% do outstage.send(statements | join("; ")) %} {% endif %}
{% endmacro %}
