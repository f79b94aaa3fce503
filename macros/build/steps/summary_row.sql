{# A run's row of export_summary. `parts` has name, status, message and the part as JSON; `header` has the rest. #}
{% macro summary_row(parts, header) %}
    with
        totals as (
            select
                count(*) as total_count,
                count(case when status = 'Fail' then 1 end) as fail_count,
                min(case when status = 'Fail' then message end) as message,
                {{ outstage.json_array_agg("part", "name") }} as files
            from {{ parts }} as parts
        )

    select
        {{ outstage.summary_values(header) }},
        case
            when fail_count > 1
            then
                message
                || ' ('
                || cast(fail_count as varchar)
                || ' of '
                || cast(total_count as varchar)
                || ' parts failed)'
            else message
        end as message,
        files
    from totals
{% endmacro %}

{# A summary row's columns before its message, given total_count and fail_count. #}
{% macro summary_values(header) %}
    {{ outstage.literal(header.account_id) }} as account_id,
    {{ outstage.literal(header.export_id) }} as export_id,
    {{ outstage.literal(header.run_id) }} as run_id,
    total_count,
    fail_count,
    total_count - fail_count as success_count,
    case when fail_count > 0 then 'Fail' else 'Success' end as status,
    {{ outstage.literal(header.start_at) }} as start_at,
    {{ outstage.literal(header.end_at) }} as end_at
{% endmacro %}
