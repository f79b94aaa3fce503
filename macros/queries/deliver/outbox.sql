{#
    Numbers the pending events and deletes in work tables, and returns those with their counts. Events whose time
    DataHub would refuse come last, after the `events` that can be sent.
#}
{% macro open_outbox(run, route) %}
    {% set state = run.state %}
    {% set provider = outstage.provider_of(run, route.dataset) %}
    {% set found = outstage.find_unsettled_runs(run, route) %}
    {% set outbox = dict(found, route=route, provider=provider, events=0, out_of_range=0, deletes=0, deletes_due=0) %}
    {% if found.recorded_provider != provider %}
        {% do outstage.transaction([
            outstage.delete_where(state.providers, outstage.matching(route)),
            outstage.insert_values(state.providers, [dict(route, provider=provider)]),
        ]) %}
    {% endif %}
    {% if not found.runs %} {{ return(outbox) }} {% endif %}

    {# The outbox is the peak of memory, and it has no use for the ingestion's tables. #}
    {% do outstage.drop_work_tables(run) %}
    {% set events = outstage.store(
        run, "outbox", outstage.event_outbox(outstage.pending_of(run, route, found.runs), run.now)
    ) %}
    {% do outstage.send_each(outstage.indexing(events, "place")) %}
    {% set stale = outstage.store(run, "stale_acknowledgements", outstage.stale_of(run, route, found.runs)) %}
    {% set deletes = outstage.store(run, "delete_outbox", outstage.deletes_of(run, route, stale)) %}
    {% do outstage.forget_stale_rejections(run, route, found.runs) %}
    {# One young event would make DataHub refuse the whole request, so those wait here. #}
    {% set latest_due = outstage.literal(run.now - outstage.delete_delay()) %}
    {% set counts %}
        select
            (select count(*) from {{ events }} where is_in_range) as events,
            (select count(*) from {{ events }} where not is_in_range) as out_of_range,
            (select count(*) from {{ stale }}) as stale,
            (select count(*) from {{ deletes }}) as deletes,
            (select count(*) from {{ deletes }} where acknowledged_at < {{ latest_due }}) as deletes_due,
            (select count(*) from {{ state.rejected_events }} where {{ outstage.matching(route) }}) as set_aside
    {% endset %}
    {{ return(dict(outbox, event_table=events, stale_table=stale, delete_table=deletes, **outstage.query(counts)[0])) }}
{% endmacro %}

{#
    Drops the acknowledgements that a newer one has replaced. The other stale ones still tell that DataHub has the
    event.
#}
{% macro close_outbox(run, outbox) %}
    {% set state, route = run.state, outbox.route %}
    {% set forget_replaced %}
        delete from {{ state.ledger }} as ledger
        using (
            select event_id, event_run_id as latest_run_id
            from ({{ outstage.resent_events(outbox.stale_table, state.ledger, state.events, route.destination) }}) as resent
        ) as latest
        where
            {{ outstage.may_be_stale(run, route, outbox.runs) }}
            and ledger.event_id = latest.event_id
            and ledger.event_run_id is distinct from latest.latest_run_id
    {% endset %}
    {% do outstage.send(forget_replaced) if outbox.stale %}
{% endmacro %}

{% macro outbox_page(table, first, last) %}
    {{ return(outstage.rows_where(table, "place between " ~ first ~ " and " ~ last)) }}
{% endmacro %}
