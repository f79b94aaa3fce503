{# outstage_objects, and whether each one's snapshot exists. #}
{% macro stored_objects(objects, catalog, home_schema) %}
    select objects.{{ outstage.object_columns() | join(", objects.") }}, existing.identifier is not null as has_snapshot
    from {{ objects }} as objects
    left join
        {{ catalog }} as existing
        on objects.snapshot_name = lower(existing.identifier)
        and existing.schema_name = {{ outstage.literal(home_schema) }}
{% endmacro %}

{% macro object_columns() %}
    {{ return({
        "segment": "text",
        "table_name": "text",
        "identifier": "text",
        "object_name": "text",
        "is_retired": "boolean",
        "once_had_client_id": "boolean",
        "has_client_id": "boolean",
        "load_mode": "text",
        "shape_hash": "text",
        "snapshot_name": "text",
        "snapshot_version": "integer",
        "has_global_keys": "boolean",
        "needs_recheck": "boolean",
    }) }}
{% endmacro %}
