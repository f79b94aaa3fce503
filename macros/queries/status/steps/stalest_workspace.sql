{# A segment's stalest live workspace, with the counts of all its workspaces and failing tables. #}
{% macro stalest_workspace(freshness, segment_name) %}
    select
        workspace_id,
        loaded_at,
        count(*) over () as workspace_count,
        cast(sum(failing_tables) over () as bigint) as failing_tables
    from {{ freshness }} as freshness
    where segment = {{ outstage.literal(segment_name) }} and not is_retired
    order by loaded_at nulls first, workspace_id
    limit 1
{% endmacro %}
