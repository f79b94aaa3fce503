{#
    The text of statements that write. Each names its columns, so one that a user or a later release adds breaks
    nothing.
#}
{% macro insert_select(table, columns, select) %}
    {% set names = columns | join(", ") %}
    {{ return("insert into " ~ table ~ " (" ~ names ~ ")\nselect " ~ names ~ " from (" ~ select ~ ") as new_rows") }}
{% endmacro %}

{# `rows` are dicts that share their keys. #}
{% macro insert_values(table, rows) %}
    insert into {{ table }} ({{ rows[0] | join(", ") }})
    values {% for row in rows %} ({{ outstage.literals(row.values()) }}){{ "," if not loop.last }} {% endfor %}
{% endmacro %}

{% macro delete_where(table, condition) %} {{ return("delete from " ~ table ~ " where " ~ condition) }} {% endmacro %}

{# Deletes the rows that agree in `keys` with a row of `relation`. #}
{% macro delete_listed(table, relation, keys) %}
    delete from {{ table }} as stored
    using {{ relation }} as listed
    where {{ outstage.agreeing("stored", "listed", keys) }}
{% endmacro %}

{# `values` is {column: value}. #}
{% macro update_where(table, values, condition) %}
    update {{ table }}
    set
    {% for column, value in values.items() %}
        {{ column }} = {{ outstage.literal(value) }}{{ "," if not loop.last }}
    {% endfor %}
    where {{ condition }}
{% endmacro %}

{# Updates the rows, as `stored`, that agree in `keys` with a row of `relation`. `expressions` are SQL. #}
{% macro update_listed(table, relation, keys, expressions, alias="done") %}
    update {{ table }} as stored
    set
    {% for column, expression in expressions.items() %}
        {{ column }} = {{ expression }}{{ "," if not loop.last }}
    {% endfor %}
    from {{ relation }} as {{ alias }}
    where {{ outstage.agreeing("stored", alias, keys) }}
{% endmacro %}

{# For update_listed: each of these columns takes the listed row's value. #}
{% macro taken_from(alias, columns) %}
    {% set expressions = {} %}
    {% for column in columns %} {% do expressions.update({column: alias ~ "." ~ column}) %} {% endfor %}
    {{ return(expressions) }}
{% endmacro %}

{% macro create_table(table, select, verb="create table if not exists") %}
    {{ return(verb ~ " " ~ table ~ " " ~ outstage.engine().table_options ~ " as\n" ~ select) }}
{% endmacro %}
