{# What a backfill remembers of a chunk, to tell duplicates in later ones. #}
{% macro kept_rows(identified_rows, sets, duplicate_rows) %}
    select row_position, event_id, event_time, metric_type, metric_value, dimensions_hash
    from {{ identified_rows }} as identified_rows
    inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
    where row_position not in (select row_position from {{ duplicate_rows }} as duplicate_rows)
{% endmacro %}

{% macro kept_row_columns() %}
    {{ return({
        "row_position": "integer",
        "event_id": "text",
        "event_time": "timestamp",
        "metric_type": "text",
        "metric_value": "double",
        "dimensions_hash": "text",
    }) }}
{% endmacro %}
