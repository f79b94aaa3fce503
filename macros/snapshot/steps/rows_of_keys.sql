{# The rows whose key is among `keys`, a relation of distinct_keys. #}
{% macro rows_of_keys(rows, keys, layout) %}
    select candidates.*
    from {{ rows }} as candidates
    inner join
        {{ keys }} as listed
        on {% for expression in outstage.key_of(layout, "candidates", layout.has_global_keys) %}
            {{ "and" if not loop.first }} {{ expression }} = x__key_{{ loop.index }}
        {% endfor %}
{% endmacro %}

{% macro distinct_keys(rows, layout) %}
    select distinct
        {% for expression in outstage.key_of(layout, "keyed", layout.has_global_keys) %}
            {{ expression }} as x__key_{{ loop.index }}{{ "," if not loop.last }}
        {% endfor %}
    from {{ rows }} as keyed
{% endmacro %}

{# Those that have several rows. #}
{% macro repeated_keys(rows, layout) %}
    {% set expressions = outstage.key_of(layout, "keyed", layout.has_global_keys) %}
    select
        {% for expression in expressions %}
            {{ expression }} as x__key_{{ loop.index }}{{ "," if not loop.last }}
        {% endfor %}
    from {{ rows }} as keyed
    group by {{ expressions | join(", ") }}
    having count(*) > 1
{% endmacro %}
