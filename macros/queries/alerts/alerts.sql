{#
    outstage_alerts has a row for each failure and warning, for each endpoint. A run records what it found before it
    sends, and what was sent afterwards, so a kill or a dead endpoint loses no alert.
#}
{#
    Gives each new endpoint a mark, so that it hears of no run before `first_run_id`. Returns the earliest of their
    marks.
#}
{% macro open_alerts(run, endpoints, first_run_id) %}
    {% set alerts = run.state.alerts %}
    {% set marks = outstage.new_alert_marks(
        outstage.given_values("endpoint", endpoints), alerts, first_run_id, run.now
    ) %}
    {# So go the rows of URLs and exports that are no longer in use. #}
    {% set is_forgotten = "seen_at < " ~ outstage.literal(run.now - modules.datetime.timedelta(days=90)) %}
    {% do outstage.transaction([
        outstage.delete_where(alerts, is_forgotten),
        outstage.insert_select(alerts, ["endpoint", "kind", "run_id", "seen_at"], marks),
    ]) %}
    {{ return(outstage.query(
        "select min(run_id) as run_id from " ~ alerts ~ " as alerts where kind = 'mark' and "
        ~ outstage.is_in("endpoint", endpoints)
    )[0].run_id) }}
{% endmacro %}

{#
    A symptom is a failure's cause or a warning's code that a summary row shows. `is_own` if this process wrote the row.
#}
{% macro symptom_columns() %}
    {{ return({"export_id": "text", "run_id": "text", "kind": "text", "code": "text", "is_own": "boolean"}) }}
{% endmacro %}

{#
    Records the symptoms, moves the marks to this run's ID, and returns what each endpoint is owed. `whole_runs` are
    [export_id, status] of this process's runs that left no workspace out.
#}
{% macro record_alerts(run, endpoints, symptoms, whole_runs) %}
    {% set alerts, is_chosen = run.state.alerts, outstage.is_in("endpoint", endpoints) %}
    {% set chosen = outstage.rows_where(alerts, is_chosen) %}
    {% set shown = outstage.load_rows(run, "alert_symptoms", outstage.symptom_columns(), symptoms) %}
    {% if symptoms %}
        {% set relapses = outstage.nested(outstage.relapses(chosen, shown, run.state.export_summary)) %}
        {% do outstage.send(outstage.delete_listed(alerts, relapses, ["endpoint", "export_id", "kind"])) %}
    {% endif %}
    {% set updated = outstage.store(run, "updated_alerts", outstage.updated_alerts(
        chosen,
        shown,
        outstage.given_rows({"export_id": "text", "status": "text"}, whole_runs),
        run.now,
    )) %}
    {% do outstage.transaction([
        outstage.delete_where(alerts, is_chosen ~ " and kind <> 'mark'"),
        outstage.insert_select(alerts, outstage.state_columns("alerts"), "select * from " ~ updated),
        outstage.update_where(alerts, {"run_id": run.id, "seen_at": run.now}, is_chosen ~ " and kind = 'mark'"),
    ]) %}
    {% set exports = run.settings.datasets | list + run.settings.segments | list %}
    {% set news = outstage.query(outstage.alert_news(updated, exports)) %}
    {% do outstage.drop_work_tables(run) %}
    {{ return(news) }}
{% endmacro %}

{# These endpoints are owed nothing any more. #}
{% macro settle_alerts(run, endpoints) %}
    {% set is_settled = outstage.is_in("endpoint", endpoints) ~ " and kind <> 'mark'" %}
    {% do outstage.transaction([
        outstage.delete_where(run.state.alerts, is_settled ~ " and is_over"),
        outstage.update_where(run.state.alerts, {"is_told": true}, is_settled),
    ]) %}
{% endmacro %}
