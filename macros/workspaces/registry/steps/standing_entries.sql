{#
    The registry, and whether each entry is_incumbent: a live workspace of its segment already, with that client. Where
    entries clash, the incumbent goes on.
#}
{% macro standing_entries(registry, stored_workspaces) %}
    select
        registry.*,
        stored.schema_name is not null as is_incumbent,
        coalesce(registry.snowflake_share = stored.snowflake_share, false) as has_its_share,
        (registry.reader_role is not distinct from stored.reader_role) as has_its_role,
        coalesce(registry.parent_schema = stored.parent_schema, false) as has_its_parent
    from {{ registry }} as registry
    left join
        {{ stored_workspaces }} as stored
        on {{ outstage.agreeing("registry", "stored", ["segment", "schema_name"]) }}
        and coalesce(registry.client_id, '') = coalesce(stored.client_id, '')
        and not stored.is_retired
{% endmacro %}
