{# What a snapshot's rows tell of its object, which is nothing if it is empty. `object` is its row of newest_snapshots. #}
{% macro snapshot_contents(snapshot, object) %}
    select
        {{ outstage.literal(object.segment) }} as segment,
        {{ outstage.literal(object.table_name) }} as table_name,
        {{ outstage.literal(object.snapshot_name) }} as snapshot_name,
        {{ object.snapshot_version | int }} as snapshot_version,
        max(x__client_id) <> '' as has_client_id,
        case when count(*) > 0 then count(x__timestamp) > 0 end as has_timestamp
    from {{ snapshot }} as snapshot_rows
{% endmacro %}

{% macro snapshot_content_columns() %}
    {{ return({
        "segment": "text",
        "table_name": "text",
        "snapshot_name": "text",
        "snapshot_version": "integer",
        "has_client_id": "boolean",
        "has_timestamp": "boolean",
    }) }}
{% endmacro %}
