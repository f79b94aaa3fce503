{# The tables in workspaces that are named as an object is, but that the state does not say Outstage made. #}
{% macro unclaimed_tables(workspaces, objects, workspace_tables, catalog) %}
    select existing.schema_name || '.' || existing.identifier as name
    from {{ catalog }} as existing
    inner join {{ workspaces }} as workspaces on existing.schema_name = workspaces.schema_name
    left join
        {{ workspace_tables }} as stored on {{ outstage.agreeing("existing", "stored", ["schema_name", "identifier"]) }}
    where stored.schema_name is null and existing.identifier in (select identifier from {{ objects }} as objects)
{% endmacro %}
