{# A step's inputs are relations: a table's name, or a select in parentheses. These make the second kind. #}
{% macro nested(select) %} {{ return("(\n" ~ select ~ "\n)") }} {% endmacro %}

{% macro rows_where(relation, condition) %}
    {{ return("(select * from " ~ relation ~ " as all_rows where " ~ condition ~ ")") }}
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
    Rows from Jinja, each a list of text, integers, booleans or none, with times as text. As one JSON literal, they cost
    no call for each value.
#}
{% macro given_rows(columns, rows) %}
    {% set select %}
        select
            {% for name, kind in columns.items() %}
                {{ outstage.parsed_time(name) if kind == "timestamp" else outstage.typed(name, kind) }}
                as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        from ({{ outstage.json_rows(tojson(rows), columns) }}) as given_rows
    {% endset %}
    {{ return(outstage.nested(select) if rows else outstage.no_rows(columns)) }}
{% endmacro %}

{#
    Dicts as lists of these columns' values, where a missing one is none. Filters cost far less than a loop over cells.
#}
{% macro values_of(rows, columns) %}
    {% set rows, by_column = rows | list, [] %}
    {% for name in columns %}
        {% do by_column.append(outstage.missing_as_none(rows | map(attribute=name))) %}
    {% endfor %}
    {{ return(zip(*by_column) | map("list") | list) }}
{% endmacro %}

{# The items of several lists as one. #}
{% macro flattened(lists) %}
    {% set items = [] %} {% for each in lists %} {% do items.extend(each) %} {% endfor %} {{ return(items) }}
{% endmacro %}

{# One text column. #}
{% macro given_values(name, values) %}
    {{ return(outstage.given_rows({name: "text"}, values | batch(1) | list)) }}
{% endmacro %}

{# A select of the first of `rows` in each group. `partition` and `order` are SQL. It has a further column, x__place. #}
{% macro first_rows(rows, partition, order) %}
    select *
    from
        (
            select *, row_number() over (partition by {{ partition }} order by {{ order }}) as x__place
            from {{ rows }} as candidates
        ) as placed
    where x__place = 1
{% endmacro %}

{# A select that has no WITH of its own, and can read each of `inputs`, relations, by its name. #}
{% macro with_inputs(select, inputs) %}
    {% for name, relation in inputs.items() %}
        {{ "with" if loop.first else "," }} {{ name }} as (select * from {{ relation }} as given)
    {% endfor %}
    {{ select }}
{% endmacro %}
