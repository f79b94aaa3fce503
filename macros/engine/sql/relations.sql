{# A step's inputs are relations: a table's name, or a select in parentheses. These make the second kind. #}
{% macro nested(select) %} {{ return("(\n" ~ select ~ "\n)") }} {% endmacro %}

{% macro rows_where(relation, condition) %}
    {{ return("(select * from " ~ relation ~ " as all_rows where " ~ condition ~ ")") }}
{% endmacro %}

{# Relations with the same columns, one after the other. #}
{% macro all_rows_of(relations) %}
    {{ return("(select * from " ~ relations | join(" as part union all select * from ") ~ " as part)") }}
{% endmacro %}

{# `steps` is {name: select}. Each is written once, and later ones and `select` take its name as a relation. #}
{% macro with_steps(steps, select) %}
    {% set named = [] %}
    {% for name, step in steps.items() %} {% do named.append(name ~ " as " ~ outstage.nested(step)) %} {% endfor %}
    {{ return("with " ~ named | join(",\n") ~ "\n" ~ select) }}
{% endmacro %}

{# A select of the name of each of {name: relation} that has a row. #}
{% macro which_have_rows(relations) %}
    {% for name, relation in relations.items() %}
        select '{{ name }}' as name
        from (select 1 as one from {{ relation }} as asked limit 1) as answered {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{# `columns` is {name: kind}. #}
{% macro no_rows(columns) %} {{ return(outstage.nested(outstage.empty_select(columns))) }} {% endmacro %}

{% macro empty_select(columns) %}
    select
        {% for name, kind in columns.items() %}
            {{ outstage.typed("null", kind) }} as {{ name }}{{ "," if not loop.last }}
        {% endfor %}
    from (select 1 as one) as one_row
    where false
{% endmacro %}

{#
    Rows from Jinja, each a list of text, integers, booleans or none. As one JSON literal, they cost no call for each
    value.
#}
{% macro given_rows(columns, rows) %}
    {% set select %}
        select
            {% for name, kind in columns.items() %}
                {{ outstage.typed(name, kind) }} as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        from ({{ outstage.json_rows(tojson(rows), columns) }}) as given_rows
    {% endset %}
    {{ return(outstage.nested(select) if rows else outstage.no_rows(columns)) }}
{% endmacro %}

{# Rows that a query returned as dicts, as lists of these columns' values. #}
{% macro values_of(rows, columns) %}
    {% set values = [] %}
    {% for name in columns %} {% do values.append(rows | map(attribute=name)) %} {% endfor %}
    {{ return(zip(*values) | map("list") | list) }}
{% endmacro %}

{# One text column. #}
{% macro given_values(name, values) %}
    {{ return(outstage.given_rows({name: "text"}, values | batch(1) | list)) }}
{% endmacro %}
