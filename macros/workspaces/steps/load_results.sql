{#
    A run's rows of outstage_load_results. An object's `warnings` stand once, on its first workspace. A workspace's
    summary has a row only if it fails. `strays` are failures that stop none of these tables, and get rows of their own.
#}
{% macro load_results(stopped_tables, workspace_tables, warnings, strays, segment_name, run_id) %}
    with
        attempted as (
            select *, row_number() over (partition by table_name order by workspace_id) = 1 as carries_warnings
            from {{ stopped_tables }} as stopped_tables
            where object_name is not null or code is not null
        )

    select
        {{ outstage.literal(run_id) }} as run_id,
        attempted.segment,
        attempted.workspace_id,
        attempted.schema_name,
        attempted.table_name,
        case when attempted.code is null then 'Success' else 'Fail' end as status,
        attempted.message,
        attempted.code,
        attempted.subject,
        coalesce(stored.has_unreported_change, false) as updated,
        stored.row_count,
        case
            when attempted.code is null and (attempted.must_publish or attempted.is_changed)
            then attempted.byte_count
            else 0
        end as byte_count,
        coalesce(lists.warnings, '[]') as warnings,
        lists.warning_codes
    from attempted
    left join
        {{ workspace_tables }} as stored
        on {{ outstage.agreeing("attempted", "stored", ["schema_name", "table_name"]) }}
    left join {{ warnings }} as lists on attempted.object_name = lists.object_name and attempted.carries_warnings

    union all

    select
        {{ outstage.literals([run_id, segment_name]) }},
        workspace_id,
        schema_name,
        table_name,
        'Fail',
        message,
        code,
        subject,
        false,
        null,
        0,
        '[]',
        null
    from {{ strays }} as strays
{% endmacro %}
