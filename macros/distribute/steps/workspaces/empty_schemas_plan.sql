{# A plan: drop retired workspaces' schemas. One that was there before Outstage, or holds anything at all, stays. #}
{% macro empty_schemas_plan(workspaces, catalog, occupied_schemas) %}
    select 'drop_schema' as action, schema_name, cast(null as varchar) as table_name
    from {{ workspaces }} as workspaces
    where
        is_retired
        and created_schema
        and schema_name not in (select schema_name from {{ catalog }} as existing)
        and schema_name not in (select schema_name from {{ occupied_schemas }} as occupied)
{% endmacro %}
