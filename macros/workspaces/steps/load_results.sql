{#
    A run's rows of outstage_load_results. A warning stands once, on the first workspace's table of its object. Those
    about the whole segment go with the first object. A workspace's summary has a row only if it fails.
#}
{% macro load_results(wanted_tables, workspace_tables, failures, warnings, run_id) %}
    with
        failed as (
            select schema_name, table_name, min(message) as message
            from {{ failures }} as failures
            group by schema_name, table_name
        ),

        attempted as (
            select
                wanted.*,
                coalesce(wanted.failure, failed_tables.message, failed_workspaces.message) as message,
                row_number() over (partition by wanted.table_name order by wanted.workspace_id) = 1 as carries_warnings
            from {{ wanted_tables }} as wanted
            left join
                failed as failed_tables
                on {{ outstage.agreeing("wanted", "failed_tables", ["schema_name", "table_name"]) }}
            left join
                failed as failed_workspaces
                on wanted.schema_name = failed_workspaces.schema_name
                and failed_workspaces.table_name is null
        ),

        lists as (
            select
                case when topic = 'object' then subject else first_object end as object_name,
                '['
                || {{ outstage.joined_text(outstage.json_string("message"), ",", "topic, code, message") }}
                || ']' as warnings,
                '['
                || {{ outstage.joined_text(outstage.json_string("code"), ",", "topic, code, message") }}
                || ']' as warning_codes
            from {{ warnings }} as given_warnings
            cross join (select min(object_name) as first_object from {{ wanted_tables }} as wanted) as firsts
            group by 1
        )

    select
        {{ outstage.literal(run_id) }} as run_id,
        attempted.segment,
        attempted.workspace_id,
        attempted.schema_name,
        attempted.table_name,
        case when attempted.message is null then 'Success' else 'Fail' end as status,
        attempted.message,
        coalesce(held.has_unreported_change, false) as updated,
        held.row_count,
        case
            when attempted.message is null and (attempted.must_publish or attempted.is_changed)
            then attempted.byte_count
            else 0
        end as byte_count,
        coalesce(lists.warnings, '[]') as warnings,
        lists.warning_codes
    from attempted
    left join
        {{ workspace_tables }} as held on {{ outstage.agreeing("attempted", "held", ["schema_name", "table_name"]) }}
    left join lists on attempted.object_name = lists.object_name and attempted.carries_warnings
    where attempted.object_name is not null or attempted.message is not null
{% endmacro %}
