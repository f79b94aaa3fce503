{# Rows as dicts with lowercase keys. #}
{% macro query(select) %}
    {% set result = outstage.fetch(select) %}
    {% set names, rows = result.given_names | map("lower") | list, [] %}
    {% for values in result.rows %} {% do rows.append(dict(zip(names, values))) %} {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{% macro count_rows(relation, condition="true") %}
    {{ return(
        outstage.fetch(
            "select count(*) as row_count from " ~ relation ~ " as counted where " ~ condition
        ).rows[0][0] | int
    ) }}
{% endmacro %}

{% macro has_rows(relation, condition="true") %}
    {{ return(outstage.count_rows(relation, condition) > 0) }}
{% endmacro %}

{# One call, because dbt-snowflake's own begin and commit do nothing. A single statement is atomic by itself. #}
{% macro transaction(statements) %}
    {% if statements | length == 1 %} {% do outstage.send(statements[0]) %}
    {% elif statements %} {% do outstage.send("begin;\n" ~ statements | map("trim") | join(";\n") ~ ";\ncommit;") %}
    {% endif %}
{% endmacro %}

{% macro send_each(statements) %}
    {% for statement in statements %} {% do outstage.send(statement) %} {% endfor %}
{% endmacro %}

{# Under plain dbt the session goes on to hooks and other models, whose bare names must not land in this schema. #}
{% macro create_schema_statements(schema, run=none) %}
    {% set cache = run.done if run else {} %}
    {% if "schema_restorers" not in cache %}
        {% do cache.update(schema_restorers=[] if run and run.catch else outstage.schema_restorers()) %}
    {% endif %}
    {{ return(["create schema if not exists " ~ schema] + cache.schema_restorers) }}
{% endmacro %}

{# All at once where the engine allows; otherwise each commits by itself. #}
{% macro send_ddl(statements) %}
    {% if outstage.engine().ddl_per_transaction %} {% do outstage.transaction(statements) %}
    {% else %}
        {% for statement in statements %}
            {# A GRANT that the role may not make can come back as a status, not as an error. #}
            {% set status = outstage.fetch(statement).rows[0][0] | string %}
            {% if "not executed" in status %} {% do outstage.fail(status ~ " (" ~ statement ~ ")") %} {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro show_progress(run, label, done, total) %}
    {% if run.progress %} {% do run.progress(label, done, total) %}
    {% else %} {% do outstage.keep_lease(run) %}
    {% endif %}
{% endmacro %}
