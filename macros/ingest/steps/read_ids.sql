{# The ID of every valid row read so far, in this chunk or an earlier one. #}
{% macro read_ids(identified_rows, kept_rows) %}
    select event_id
    from {{ identified_rows }} as identified_rows
    union all
    select event_id
    from {{ kept_rows }} as kept_rows
{% endmacro %}
