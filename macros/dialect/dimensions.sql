{#
    A select that parses each row of `source` (set_id and the four raw_<column> JSON texts). It gives set_id,
    entries_text (the sorted entries of the ID format), and for each of `columns` its object of strings,
    <column>_is_object and <column>_repeated_key.
#}
{% macro parsed_dimensions(source, columns) %}
    {{ return(adapter.dispatch("outstage_parsed_dimensions", "outstage")(source, columns)) }}
{% endmacro %}
{% macro default__outstage_parsed_dimensions() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{# Each dimension column with its type's name in IDs and in DataHub. #}
{% macro dimension_columns() %}
    {{ return({
        "labels": "label",
        "project_labels": "project_label",
        "system_labels": "system_label",
        "fixed_dimensions": "fixed",
    }) }}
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
