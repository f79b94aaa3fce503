{#
    What each endpoint is owed. `news` is one of:
    failing       a failure, of an export that the endpoint takes to be well
    failing_anew  a failure with another cause than it was told
    failed        a failure that ended before it could be told
    recovered     the end of all the failures that it was told; one row for the export
    warning       a warning's code
    `failing_count` is how many of `exports` are failing now, whether or not that is news.
#}
{% macro alert_news(alerts, exports) %}
    with
        standings as (
            select
                endpoint,
                export_id,
                {{ outstage.any_row("kind = 'failure' and not is_over") }} as is_failing,
                {{ outstage.any_row("kind = 'failure' and is_told") }} as was_failing
            from {{ alerts }} as alerts
            group by endpoint, export_id
        ),

        totals as (
            select
                endpoint,
                count(case when is_failing and {{ outstage.is_in("export_id", exports) }} then 1 end) as failing_count
            from standings
            group by endpoint
        ),

        owed as (
            select
                alerts.endpoint,
                alerts.export_id,
                case
                    when alerts.kind = 'warning'
                    then 'warning'
                    when alerts.is_over
                    then 'failed'
                    when standings.was_failing
                    then 'failing_anew'
                    else 'failing'
                end as news,
                alerts.code,
                alerts.run_id
            from {{ alerts }} as alerts
            inner join standings on {{ outstage.agreeing("alerts", "standings", ["endpoint", "export_id"]) }}
            where not alerts.is_told

            union all

            select endpoint, export_id, 'recovered', null, null
            from standings
            where was_failing and not is_failing
        )

    select owed.endpoint, owed.export_id, owed.news, owed.code, owed.run_id, totals.failing_count
    from owed
    inner join totals on owed.endpoint = totals.endpoint
    order by owed.endpoint, owed.export_id, owed.run_id desc, owed.code
{% endmacro %}
