{# A route is a dataset and where it goes: the key of the ledger. #}
{% macro route_of(run, name) %}
    {{ return({"dataset": name, "destination": run.settings.datasets[name].deliver.destination}) }}
{% endmacro %}

{# Numbers the pending events and deletes in two work tables, and returns those with their counts. #}
{% macro open_outbox(run, route) %}
    {% set state = run.state %}
    {% do outstage.forget_stale_deliveries(run, route) %}
    {% set pending = outstage.nested(
        outstage.pending_events(state.events, state.ledger, state.rejected_events, route)
    ) %}
    {% set events = outstage.store(run, "outbox", outstage.event_outbox(pending, run.now)) %}
    {% set deletes = outstage.store(
        run, "delete_outbox", outstage.pending_deletes(state.ledger, state.events, route)
    ) %}

    {# One young event would make DataHub refuse the whole request, so those wait here. #}
    {% set latest_due = outstage.literal(run.now - outstage.delete_delay()) %}
    {% set counts %}
        select
            (select count(*) from {{ events }}) as events,
            (select count(*) from {{ deletes }}) as deletes,
            (select count(*) from {{ deletes }} where acknowledged_at < {{ latest_due }}) as deletes_due,
            (select count(*) from {{ state.rejected_events }} where {{ outstage.matching(route) }}) as set_aside
    {% endset %}
    {{ return(dict(outstage.query(counts)[0], route=route, event_table=events, delete_table=deletes)) }}
{% endmacro %}

{% macro outbox_page(table, first, last) %}
    {{ return(outstage.rows_where(table, "place between " ~ first ~ " and " ~ last)) }}
{% endmacro %}
