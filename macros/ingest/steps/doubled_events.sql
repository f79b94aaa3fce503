{# A rule: a run would displace events that it does not delete. A few that seem to have moved may be chance. #}
{% macro doubled_events(fates, dataset_name) %}
    select
        {{ outstage.finding(
            "displaced_events",
            outstage.literal(dataset_name),
            count="count(*)",
            example="min(event_id)",
            day="left(" ~ outstage.rfc3339("min(event_time)") ~ ", 10)",
            old="min(nullif(dataset, " ~ outstage.literal(dataset_name) ~ "))",
            unsure="min(case when displacement = 'doubtful' then dataset end)",
            sure="min(case when displacement <> 'doubtful' then " ~ outstage.literal(dataset_name) ~ " end)",
        ) }}
    from {{ fates }} as fates
    where displacement is not null and outcome not in ('orphan_deleted', 'orphan_waiting')
    having {{ outstage.any_row("displacement <> 'moved'") }} or count(*) >= 20
{% endmacro %}
