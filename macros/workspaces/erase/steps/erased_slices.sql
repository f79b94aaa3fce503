{# How many of a snapshot's `erased_rows` each slice has. A stored deletion counts too, but reaches no workspace. #}
{% macro erased_slices(erased_rows, object) %}
    select
        {{ outstage.literal(object.segment) }} as segment,
        {{ outstage.literal(object.table_name) }} as table_name,
        {{ outstage.literal(object.object_name) }} as object_name,
        x__client_id as client_id,
        count(*) as row_count,
        count(case when not x__deleted then 1 end) as visible_count
    from {{ erased_rows }} as erased_rows
    group by x__client_id
{% endmacro %}

{% macro erased_slice_columns() %}
    {{ return({
        "segment": "text",
        "table_name": "text",
        "object_name": "text",
        "client_id": "text",
        "row_count": "integer",
        "visible_count": "integer",
    }) }}
{% endmacro %}
