{# Every segment's workspaces. A client ID in the life-cycle hierarchy overrides the registry's. #}
{% macro registry(entries, lifecycle) %}
    with
        overrides as (
            select
                segment,
                lower(workspace_id) as workspace_key,
                min(client_id) as client_id,
                {{ outstage.any_row("is_numeric") }} as is_numeric
            from {{ lifecycle }} as lifecycle
            group by 1, 2
        )

    select
        entries.segment,
        entries.workspace_id,
        {{ outstage.exact_text("coalesce(overrides.client_id, entries.client_id)") }} as client_id,
        entries.schema_name,
        entries.given_role,
        entries.reader_role,
        entries.given_share,
        entries.snowflake_share,
        case when overrides.client_id is null then entries.is_numeric else overrides.is_numeric end as is_numeric
    from {{ entries }} as entries
    left join overrides on entries.segment = overrides.segment and lower(entries.workspace_id) = overrides.workspace_key
{% endmacro %}
