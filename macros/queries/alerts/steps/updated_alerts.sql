{#
    The failures and warnings of outstage_alerts once the symptoms are in. Only a whole run can end a failure, and only
    a whole success can end a warning, since a run that fails may not get as far as its warnings.
#}
{% macro updated_alerts(alerts, symptoms, whole_runs, now) %}
    {% set keys = ["endpoint", "export_id", "kind", "code"] %}
    with
        seen as (
            select
                marks.endpoint,
                symptoms.export_id,
                symptoms.kind,
                symptoms.code,
                max(symptoms.run_id) as run_id,
                {{ outstage.any_row("symptoms.is_own") }} as is_current
            from {{ alerts }} as marks
            cross join {{ symptoms }} as symptoms
            where marks.kind = 'mark' and (symptoms.is_own or symptoms.run_id >= marks.run_id)
            group by marks.endpoint, symptoms.export_id, symptoms.kind, symptoms.code
        ),

        known as (select * from {{ alerts }} as alerts where kind <> 'mark'),

        merged as (
            select
                {% for key in keys %} coalesce(seen.{{ key }}, known.{{ key }}) as {{ key }}, {% endfor %}
                coalesce(seen.run_id, known.run_id) as run_id,
                coalesce(known.is_told, false) as is_told,
                coalesce(seen.is_current, false) as is_current,
                seen.run_id is null and known.is_over as was_over,
                case when seen.run_id is null then known.seen_at else {{ outstage.literal(now) }} end as seen_at
            from seen
            full join known on {{ outstage.agreeing("seen", "known", keys) }}
        ),

        judged as (
            select
                merged.*,
                case
                    when merged.is_current
                    then false
                    when whole_runs.status = 'Success' or (whole_runs.status = 'Fail' and merged.kind = 'failure')
                    then true
                    else merged.was_over
                end as is_over
            from merged
            left join {{ whole_runs }} as whole_runs on merged.export_id = whole_runs.export_id
        )

    select endpoint, export_id, kind, code, run_id, is_told, is_over, seen_at
    from judged
    {# The end of a warning is no news. #}
    where not (kind = 'warning' and is_told and is_over)
{% endmacro %}
