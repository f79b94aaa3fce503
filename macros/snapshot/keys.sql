{# A field of `alias` for comparing: text byte for byte, whatever its collation. #}
{% macro comparable(field, alias) %}
    {% set column = alias ~ "." ~ field.sql %}
    {{ return(outstage.exact_text(column) if field.kind == "text" else column) }}
{% endmacro %}

{#
    The expressions that identify a key. Unless it is asked for `across_clients`, the client is one of them, so two
    clients never touch each other's row.
#}
{% macro key_of(layout, alias, across_clients=false) %}
    {% set expressions = [] if across_clients else [alias ~ ".x__client_id"] %}
    {% for field in layout.key_fields %}
        {% do expressions.append(outstage.comparable(field, alias)) %}
        {# A collation also reaches the text in JSON and in lists. #}
        {% if field.kind in ("object", "other") %}
            {% do expressions.append(outstage.row_hash([field], alias)) %}
        {% endif %}
    {% endfor %}
    {{ return(expressions) }}
{% endmacro %}

{% macro same_key(layout, left, right) %}
    {% set pairs = zip(
        outstage.key_of(layout, left, layout.has_global_keys), outstage.key_of(layout, right, layout.has_global_keys)
    ) %}
    {{ return(pairs | map("join", " = ") | join(" and ")) }}
{% endmacro %}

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
