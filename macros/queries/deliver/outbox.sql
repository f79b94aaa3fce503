{#
    Numbers the pending events and deletes in work tables, and returns those with their counts. Events whose time
    DataHub would refuse come last, after the `events` that can be sent. With nothing due it sends no statement.
#}
{% macro open_outbox(run, route, survey) %}
    {% set state, provider = run.state, outstage.provider_of(run, route.dataset) %}
    {% set outbox = {
        "route": route, "provider": provider, "survey": survey, "set_aside": survey.set_aside,
        "events": 0, "out_of_range": 0, "superseded": 0, "deletes": 0, "deletes_due": 0,
    } %}
    {% if survey.recorded_provider != provider %}
        {% do outstage.transaction([
            outstage.delete_where(state.providers, outstage.matching(route)),
            outstage.insert_values(state.providers, [dict(route, provider=provider)]),
        ]) %}
    {% endif %}
    {% if survey.pending_runs %} {% do outbox.update(outstage.queue_events(run, route, survey)) %} {% endif %}
    {# Where the pending corrections account for every stale reply, nothing was deleted. #}
    {% if survey.stale_count != outbox.superseded %}
        {% do outbox.update(outstage.queue_deletes(run, route, survey)) %}
    {% endif %}
    {{ return(outbox) }}
{% endmacro %}

{# `superseded` counts the ledger's rows for earlier versions of these events. #}
{% macro queue_events(run, route, survey) %}
    {# The outbox is the peak of memory, and it has no use for the ingestion's tables. #}
    {% do outstage.drop_work_tables(run) %}
    {% set pending = outstage.pending_of(run, route, survey) %}
    {% set events = outstage.store(run, "outbox", outstage.event_outbox(pending, run.now)) %}
    {% set may_be_stale = outstage.may_be_stale(run, route, survey) %}
    {% set counts %}
        select
            (select count(*) from {{ events }} where is_in_range) as events,
            (select count(*) from {{ events }} where not is_in_range) as out_of_range,
            (
                select count(*)
                from {{ run.state.ledger }}
                where {{ may_be_stale }} and event_id in (select event_id from {{ events }})
            ) as superseded
    {% endset %}
    {{ return(dict(outstage.query(counts)[0], event_table=events)) }}
{% endmacro %}

{% macro queue_deletes(run, route, survey) %}
    {% set stale = outstage.store(run, "stale_acknowledgements", outstage.stale_of(run, route, survey)) %}
    {% set deletes = outstage.store(run, "delete_outbox", outstage.deletes_of(run, route, stale)) %}
    {% do outstage.forget_stale_replies(run, route, survey, stale) %}
    {# One young event would make DataHub refuse the whole request, so those wait here. #}
    {% set latest_due = outstage.literal(run.now - outstage.delete_delay()) %}
    {% set counts %}
        select
            (select count(*) from {{ deletes }}) as deletes,
            (select count(*) from {{ deletes }} where acknowledged_at < {{ latest_due }}) as deletes_due,
            (select count(*) from {{ run.state.rejected_events }} where {{ outstage.matching(route) }}) as set_aside
    {% endset %}
    {# The stale rows that remain have lost their run. #}
    {{ return(dict(outstage.query(counts)[0], delete_table=deletes, survey=dict(survey, stale_runs=[none]))) }}
{% endmacro %}

{% macro deletes_of(run, route, stale) %}
    {% set carried = outstage.rows_where(stale, outstage.carried_by(run, route)) %}
    {{ return(outstage.pending_deletes(carried, run.state.events, run.state.providers)) }}
{% endmacro %}

{# Drops the acknowledgements that this delivery has replaced, so that the next one finds the counts equal. #}
{% macro close_outbox(run, outbox) %}
    {% if outbox.superseded %}
        {% set ledger = outstage.replies_to_runs(run.state.ledger, outbox.survey.pending_runs) %}
        {% set queued = outbox.event_table %}
        {% set resent = outstage.resent_events(queued, ledger, queued, outbox.route.destination) %}
        {% do outstage.send(outstage.forget_replaced(run, outbox.route, outbox.survey, resent)) %}
    {% endif %}
{% endmacro %}

{% macro outbox_page(table, first, last) %}
    {{ return(outstage.rows_where(table, "place between " ~ first ~ " and " ~ last)) }}
{% endmacro %}
