{# The workspace tables whose latest load failed, less retired ones, which no run will mend. #}
{% macro failing_tables(load_results, workspaces, objects) %}
    select
        results.segment,
        results.workspace_id,
        results.schema_name,
        results.table_name,
        results.message,
        results.subject,
        {{ outstage.is_held("results.code") }} as is_held
    from {{ load_results }} as results
    inner join
        {{ workspaces }} as workspaces on {{ outstage.agreeing("results", "workspaces", ["segment", "schema_name"]) }}
    left join {{ objects }} as objects on {{ outstage.agreeing("results", "objects", ["segment", "table_name"]) }}
    where results.status = 'Fail' and not workspaces.is_retired and not coalesce(objects.is_retired, false)
{% endmacro %}
