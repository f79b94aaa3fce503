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
