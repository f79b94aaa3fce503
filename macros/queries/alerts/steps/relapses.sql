{# The told failures that are back after a success that the endpoint did not see, such as a rerun by hand. #}
{% macro relapses(alerts, symptoms, summaries) %}
    select distinct alerts.endpoint, alerts.export_id, alerts.kind
    from {{ alerts }} as alerts
    inner join {{ alerts }} as marks on alerts.endpoint = marks.endpoint and marks.kind = 'mark'
    inner join {{ symptoms }} as symptoms on {{ outstage.agreeing("alerts", "symptoms", ["export_id", "kind"]) }}
    inner join {{ summaries }} as summaries on alerts.export_id = summaries.export_id
    where
        alerts.kind = 'failure'
        and alerts.is_told
        and symptoms.is_own
        and summaries.status = 'Success'
        and summaries.run_id >= marks.run_id
{% endmacro %}
