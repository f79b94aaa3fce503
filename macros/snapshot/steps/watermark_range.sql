{#
    The first and last of each object's watermarks, of those that recent_rows follows. One from before 1971 is a
    placeholder, which the stage's type may not hold once the overlap is taken off.
#}
{% macro watermark_range(slices, objects, segment_name, now) %}
    select objects.object_name, min(watermark) as first_watermark, max(watermark) as last_watermark
    from {{ slices }} as slices
    inner join {{ objects }} as objects on slices.table_name = objects.table_name
    where
        slices.segment = {{ outstage.literal(segment_name) }}
        and watermark
        between {{ outstage.literal(modules.datetime.datetime(1971, 1, 1)) }} and {{ outstage.literal(now) }}
    group by objects.object_name
{% endmacro %}

{% macro watermark_range_columns() %}
    {{ return({
        "object_name": "text",
        "first_watermark": "timestamp",
        "last_watermark": "timestamp",
    }) }}
{% endmacro %}
