{% macro event_columns() %}
    {{ return({
        "event_id": "text",
        "dataset": "text",
        "event_time": "timestamp",
        "metric_type": "text",
        "metric_value": "double",
        "labels": "object",
        "project_labels": "object",
        "system_labels": "object",
        "fixed_dimensions": "object",
        "ingested_at": "timestamp",
        "run_id": "text",
        "has_generated_id": "boolean",
    }) }}
{% endmacro %}

{# Each dimension column with its type's name in IDs and in DataHub. #}
{% macro dimension_columns() %}
    {{ return({
        "labels": "label",
        "project_labels": "project_label",
        "system_labels": "system_label",
        "fixed_dimensions": "fixed",
    }) }}
{% endmacro %}

{# The same columns as JSON text, in the rows read from a view. #}
{% macro raw_dimension_columns() %}
    {{ return(["raw_labels", "raw_project_labels", "raw_system_labels", "raw_fixed_dimensions"]) }}
{% endmacro %}

{# Two aliases have the same time, type and value. 0 and -0 are two values. #}
{% macro same_measurement(left, right) -%}
    {{ outstage.agreeing(left, right, ["event_time", "metric_type", "metric_value"]) }}
    and (
        {{ left }}.metric_value <> 0
        or cast({{ left }}.metric_value as varchar) = cast({{ right }}.metric_value as varchar)
    )
{%- endmacro %}

{# If this holds, two aliases have the same dimensions. The reverse needs has_sorted_keys. #}
{% macro same_dimension_texts(left, right) -%}
    {%- for column in outstage.dimension_columns() %}
        {{ "and" if not loop.first }} {{ outstage.exact_text(outstage.json_text(left ~ "." ~ column)) }}
        = {{ outstage.exact_text(outstage.json_text(right ~ "." ~ column)) }}
    {% endfor -%}
{%- endmacro %}

{% macro fixed_keys() %}
    {{ return([
        "billing_account_id", "cost_type", "country", "is_marketplace", "operation", "pricing_unit", "project_id",
        "project_name", "project_number", "region", "resource_global_id", "resource_id", "service_description",
        "service_id", "sku_description", "sku_id", "zone",
    ]) }}
{% endmacro %}

{% macro dimension_key(column, expression) %}
    {{ return("lower(" ~ expression ~ ")" if column == "fixed_dimensions" else expression) }}
{% endmacro %}

{# Stored IDs depend on the next three macros, so their output must never change. #}
{% macro id_text(prefix, expressions) -%}
    concat({{ prefix }}{% for expression in expressions %}, length({{ expression }}), ':', {{ expression }}{% endfor %})
{%- endmacro %}

{% macro id_prefix(texts) -%} {%- for text in texts -%} {{ text | length }}:{{ text }} {%- endfor -%} {%- endmacro %}

{% macro id_entry(type, key, value) %}
    {{ return(outstage.id_text("'" ~ outstage.id_prefix([type]) ~ "'", [key, value])) }}
{% endmacro %}
