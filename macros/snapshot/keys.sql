{# A field of `alias` for comparing: text byte for byte, whatever its collation. #}
{% macro comparable(field, alias) %}
    {% set column = alias ~ "." ~ field.sql %}
    {{ return(outstage.exact_text(column) if field.kind == "text" else column) }}
{% endmacro %}

{#
    The expressions that identify a row. Unless it is asked for `across_clients`, the client is one of them, so two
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

{% macro same_key(layout, left, right, across_clients=false) %}
    {% set pairs = zip(outstage.key_of(layout, left, across_clients), outstage.key_of(layout, right, across_clients)) %}
    {{ return(pairs | map("join", " = ") | join(" and ")) }}
{% endmacro %}

{# For QUALIFY. Of a key's versions the newest wins; on a tie a deletion, then `preference`, then the greater values. #}
{% macro is_winning_version(layout, alias, preference=none) %}
    row_number() over (
        partition by {{ outstage.key_of(layout, alias) | join(", ") }}
        order by
            {{ ([alias ~ ".x__timestamp desc", alias ~ ".x__deleted desc", preference] | select | list
            + outstage.greater_values_first(layout, alias)) | join(", ") }}
    )
    = 1
{% endmacro %}

{# Terms for ORDER BY. Values that have no order, such as objects, go last and by their hash. #}
{% macro greater_values_first(layout, alias) %}
    {% set terms, unordered = [], [] %}
    {% for field in layout.fields if field not in layout.key_fields %}
        {% if field.kind in ("object", "other") %} {% do unordered.append(field) %}
        {% else %} {% do terms.append(outstage.comparable(field, alias) ~ " desc nulls last") %}
        {% endif %}
    {% endfor %}
    {{ return(terms + ([outstage.row_hash(unordered, alias)] if unordered else [])) }}
{% endmacro %}
