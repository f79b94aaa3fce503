{# The columns in which two rows agree if they are one version of one row. #}
{% macro row_identity(layout) %}
    {{ return(
        ["x__client_id", "x__hash"]
        + (["x__timestamp", "x__nanoseconds", "x__deleted"] if layout.load_mode != "full" else [])
    ) }}
{% endmacro %}

{#
    A select of each client's winning version of a key: the newest; on a tie the stage's, a deletion, the greater
    values.
#}
{% macro winning_versions(versions, layout) %}
    {% set order = ["x__timestamp desc", "x__nanoseconds desc", "x__is_staged desc", "x__deleted desc"] %}
    {{ return(
        outstage.first_rows(
            versions,
            outstage.key_of(layout, "candidates") | join(", "),
            (order + outstage.greater_values_first(layout)) | join(", "),
        )
    ) }}
{% endmacro %}

{# Terms for the order of first_rows. Values that have no order, such as objects, go last and by the row's hash. #}
{% macro greater_values_first(layout) %}
    {% set terms, unordered = [], [] %}
    {% for field in layout.fields if field not in layout.key_fields %}
        {% if field.kind in ("object", "other") %} {% do unordered.append(field) %}
        {% else %} {% do terms.append(outstage.comparable(field, "candidates") ~ " desc nulls last") %}
        {% endif %}
    {% endfor %}
    {{ return(terms + ([outstage.row_hash(unordered, "candidates")] if unordered else [])) }}
{% endmacro %}

{# A condition on a version. A day's margin allows for clocks and zones. #}
{% macro is_from_the_future(alias, now) -%}
    {{ alias }}.x__timestamp > {{ outstage.literal(now + modules.datetime.timedelta(days=1)) }}
{%- endmacro %}
