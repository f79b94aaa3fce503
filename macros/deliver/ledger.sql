{#
    Records a reply to a page of the outbox in `table`: the ledger or the rejected events. Both only grow while
    sending, which keeps each reply one cheap insert. `values` are the table's further columns.
#}
{% macro record_reply(table, route, page, values) %}
    {% set record %}
        insert into {{ table }} (destination, dataset, event_id, event_run_id, {{ values | join(", ") }})
        select
            {{ outstage.literal(route.destination) }},
            dataset,
            event_id,
            run_id,
            {{ outstage.literals(values.values()) }}
        from {{ page }} as page
    {% endset %}
    {% do outstage.send(record) %}
{% endmacro %}

{% macro forget_deleted_events(run, page) %}
    {% do outstage.send(outstage.delete_listed(run.state.ledger, page, ["destination", "dataset", "event_id"])) %}
{% endmacro %}

{# Drops rejections of events that have changed since, and acknowledgements that a newer one replaced. #}
{% macro forget_stale_deliveries(run, route) %}
    {% set state = run.state %}
    {% set forget_rejections %}
        delete from {{ state.rejected_events }} as rejected
        where
            {{ outstage.matching(route) }}
            and not exists (
                select 1 from {{ state.events }} as events
                where events.event_id = rejected.event_id and events.run_id = rejected.event_run_id
            )
    {% endset %}
    {% set forget_acknowledgements %}
        delete from {{ state.ledger }} as ledger
        using ({{ outstage.resent_events(state.ledger, state.events, route.destination) }}) as latest
        where
            ledger.destination = {{ outstage.literal(route.destination) }}
            and ledger.event_id = latest.event_id
            and ledger.event_run_id is distinct from latest.event_run_id
    {% endset %}
    {% do outstage.send_each([forget_rejections, forget_acknowledgements]) %}
{% endmacro %}

{# Makes a period's events pending again, or with no period those set aside. #}
{% macro request_resend(run, route, period) %}
    {% set state, on_route = run.state, outstage.matching(route) %}
    {% if not period %} {% do outstage.send(outstage.delete_where(state.rejected_events, on_route)) %}
    {% else %}
        {% set chosen = (
            on_route ~ " and event_id in (select event_id from " ~ state.events ~ " where "
            ~ outstage.in_period(period) ~ ")"
        ) %}
        {# The ledger's row stays: it is what tells a later delete that DataHub has the event. #}
        {% do outstage.transaction([
            outstage.delete_where(state.rejected_events, chosen),
            outstage.update_where(state.ledger, {"event_run_id": none}, chosen),
        ]) %}
    {% endif %}
{% endmacro %}
