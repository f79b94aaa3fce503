{# Parts that a job made in Jinja or Python. #}
{% macro given_parts(parts) %}
    {% for part in parts %}
        select
            {{ outstage.literal(part.name) }} as name,
            {{ outstage.literal(part.status) }} as status,
            cast({{ outstage.literal(part.message) }} as varchar) as message,
            {{ outstage.parsed_json(outstage.literal(tojson(part))) }} as part
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
