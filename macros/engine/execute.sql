{# Rows as dicts with lowercase keys. #}
{% macro query(select) %}
    {% set result = outstage.fetch(select) %}
    {% set names, rows = result.names, [] %}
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

{# Runs {topic: rule} as one statement, and returns the findings in a steady order. #}
{% macro check(rules) %}
    {{ return(outstage.query(
        "select * from (" ~ outstage.findings(rules) ~ ") as findings order by topic, subject, code, message"
    )) }}
{% endmacro %}

{# One call, because dbt-snowflake's own begin and commit do nothing. #}
{% macro transaction(statements) %}
    {% if statements %}
        {% do outstage.send("begin;\n" ~ statements | map("trim") | join(";\n") ~ ";\ncommit;") %}
    {% endif %}
{% endmacro %}

{% macro send_each(statements) %}
    {% for statement in statements %} {% do outstage.send(statement) %} {% endfor %}
{% endmacro %}

{# All at once where the engine allows; otherwise each commits by itself. #}
{% macro send_ddl(statements) %}
    {% if outstage.engine().has_transactional_ddl %} {% do outstage.transaction(statements) %}
    {% else %}
        {% for statement in statements %}
            {# A GRANT that the role may not make can come back as a status, not as an error. #}
            {% set status = outstage.fetch(statement).rows[0][0] | string %}
            {% if "not executed" in status %} {% do outstage.fail(status ~ " (" ~ statement ~ ")") %} {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}
