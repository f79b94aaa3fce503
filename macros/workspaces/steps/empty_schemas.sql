{#
    Actions: drop the schemas of workspaces that are retired or need none. One that was there before, or holds anything,
    stays.
#}
{% macro empty_schemas(workspaces, catalog, occupied_schemas, schemaless_segments) %}
    select 'drop_schema' as action, segment, workspace_id, schema_name, cast(null as varchar) as table_name
    from {{ workspaces }} as workspaces
    where
        (is_retired or {{ outstage.is_in("segment", schemaless_segments) }})
        and created_schema
        and schema_name not in (select schema_name from {{ catalog }} as existing)
        and schema_name not in (select schema_name from {{ occupied_schemas }} as occupied)
{% endmacro %}
