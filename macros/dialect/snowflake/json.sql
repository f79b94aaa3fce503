{# TO_JSON refuses structured types, such as MAP(VARCHAR, NUMBER). #}
{% macro snowflake__outstage_object_column_text(column, data_type) -%}
    {%- if data_type | upper == "JSON" -%}
        {{ column }} {%- elif "(" in data_type -%} to_json(cast({{ column }} as variant))
    {%- else -%} to_json({{ column }})
    {%- endif -%}
{%- endmacro %}

{% macro snowflake__outstage_json_text(expression) -%} to_json({{ expression }}) {%- endmacro %}

{% macro snowflake__outstage_parsed_json(expression) -%} parse_json({{ expression }}) {%- endmacro %}

{% macro snowflake__outstage_json_string(expression) -%} to_json(to_variant({{ expression }})) {%- endmacro %}

{% macro snowflake__outstage_json_object(pairs) -%} object_construct_keep_null({{ pairs }}) {%- endmacro %}

{% macro snowflake__outstage_json_array_agg(expression, order_by) -%}
    array_agg({{ expression }}) within group (order by {{ order_by }})
{%- endmacro %}

{% macro snowflake__outstage_json_integer(expression, path) -%}
    cast(get_path({{ expression }}, {{ outstage.literal(path) }}) as bigint)
{%- endmacro %}

{% macro snowflake__outstage_object_value(expression, key) -%}
    cast({{ expression }} [{{ outstage.literal(key) }}] as varchar)
{%- endmacro %}

{% macro snowflake__outstage_object_entries(source, column, keep) %}
    select
        {% for name in keep %} objects.{{ name }}, {% endfor %}
        cast(entry.key as varchar) as entry_key,
        cast(entry.value as varchar) as entry_value
    from {{ source }} as objects, lateral flatten(input => objects.{{ column }}) as entry
{% endmacro %}

{# A JSON null that is cast to text becomes SQL's null. #}
{% macro snowflake__outstage_json_rows(json, names) %}
    select
        {% for name in names %}
            cast(given.value[{{ loop.index0 }}] as varchar) as {{ name }}{{ "," if not loop.last }}
        {% endfor %}
    from table(flatten(input => parse_json({{ json }}))) as given
{% endmacro %}

{% macro snowflake__outstage_array_items(source, column, keep) %}
    select arrays.{{ keep | join(", arrays.") }}, cast(entry.value as varchar) as item
    from {{ source }} as arrays, lateral flatten(input => parse_json(arrays.{{ column }})) as entry
{% endmacro %}
