{# A rule: a run would displace events. A few that seem to have moved may be chance. #}
{% macro doubled_events(fates, dataset_name) %}
    select
        {{ outstage.finding(
            "displaced_events",
            outstage.literal(dataset_name),
            count="count(*)",
            example="min(event_id)",
            day="left(" ~ outstage.rfc3339("min(event_time)") ~ ", 10)",
            old="min(nullif(dataset, " ~ outstage.literal(dataset_name) ~ "))",
        ) }}
    from {{ fates }} as fates
    where displacement is not null
    having {{ outstage.any_row("displacement = 'replaced'") }} or count(*) >= 20
{% endmacro %}
