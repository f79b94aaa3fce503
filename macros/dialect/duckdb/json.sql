{# to_json would turn the decimal 1.50 into 1.5, so decimals take another way. #}
{% macro duckdb__outstage_object_column_text(column, data_type) -%}
    {%- if data_type == "JSON" -%} {{ column }}
    {%- elif modules.re.fullmatch("MAP\\(\\w+, DECIMAL\\([\\d,]+\\)\\)", data_type) -%}
        to_json(cast({{ column }} as map(varchar, varchar)))
    {%- elif data_type == "VARIANT" or ("DECIMAL(" in data_type and "MAP(" not in data_type) -%}
        cast(cast({{ column }} as variant) as json)
    {%- else -%} to_json({{ column }})
    {%- endif -%}
{%- endmacro %}

{% macro duckdb__outstage_has_sorted_keys() %} {{ return(true) }} {% endmacro %}

{% macro duckdb__outstage_json_string(expression) -%} cast(to_json({{ expression }}) as varchar) {%- endmacro %}

{% macro duckdb__outstage_json_object(pairs) -%} json_object({{ pairs }}) {%- endmacro %}

{% macro duckdb__outstage_json_array_agg(expression, order_by) -%}
    to_json(list({{ expression }} order by {{ order_by }}))
{%- endmacro %}

{% macro duckdb__outstage_json_integer(expression, path) -%}
    cast(json_extract_string({{ expression }}, {{ outstage.literal("$" ~ path) }}) as bigint)
{%- endmacro %}

{# A JSON pointer, since a path would give meaning to dots and brackets in the key. #}
{% macro duckdb__outstage_object_value(expression, key) -%}
    json_extract_string({{ expression }}, {{ outstage.literal("/" ~ key.replace("~", "~0").replace("/", "~1")) }})
{%- endmacro %}

{% macro duckdb__outstage_object_entries(source, column, keep) %}
    select
        {% for name in keep %} objects.{{ name }}, {% endfor %}
        unnest(json_keys(objects.{{ column }})) as entry_key,
        unnest(json_extract_string(objects.{{ column }}, '$.*')) as entry_value
    from {{ source }} as objects
{% endmacro %}

{% macro duckdb__outstage_json_rows(json, names) %}
    select {% for name in names %} cells[{{ loop.index }}] as {{ name }}{{ "," if not loop.last }} {% endfor %}
    from (select unnest(from_json({{ json }}, '[["varchar"]]')) as cells) as given
{% endmacro %}

{% macro duckdb__outstage_array_items(source, column, keep) %}
    select {{ keep | join(", ") }}, {{ outstage.exact_text("item") }} as item
    from (select *, unnest(from_json({{ column }}, '["varchar"]')) as item from {{ source }} as arrays) as items
{% endmacro %}
