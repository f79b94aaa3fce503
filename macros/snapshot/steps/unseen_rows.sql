{# For an object without a key: the incoming rows that the snapshot lacks. #}
{% macro unseen_rows(incoming_rows, snapshot, layout) %}
    {% set since_first = "x__timestamp >= (select min(x__timestamp) from " ~ incoming_rows ~ " as incoming_rows)" %}
    {{ outstage.surplus_rows(incoming_rows, outstage.rows_where(snapshot, since_first), layout.fields, by_time=true) }}
{% endmacro %}
