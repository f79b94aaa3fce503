{# `outcomes` is what a dry ingestion returned, or none. #}
{% macro api_delivery_backlog(run, name, outcomes) %}
    {% set state, route = run.state, outstage.route_of(run, name) %}
    {{ return(outstage.query(outstage.delivery_backlog(
        outstage.nested(outstage.pending_events(state.events, state.ledger, state.rejected_events, route)),
        outstage.nested(outstage.pending_deletes(state.ledger, state.events, route)),
        state.rejected_events,
        outcomes or outstage.no_rows({"event_id": "text", "outcome": "text"}),
        route,
    ))[0]) }}
{% endmacro %}

{% macro api_open_outbox(run, name) %}
    {{ return(outstage.open_outbox(run, outstage.route_of(run, name))) }}
{% endmacro %}

{# Tuples of (place, opening, value), straight from the cursor: no Jinja touches the rows. #}
{% macro api_event_bodies(run, outbox, first, last) %}
    {% set bodies = outstage.event_bodies(outstage.outbox_page(outbox.event_table, first, last)) %}
    {{ return(outstage.fetch("select * from (" ~ bodies ~ ") as bodies order by place").rows) }}
{% endmacro %}

{% macro api_acknowledge_events(run, outbox, first, last) %}
    {% set page = outstage.outbox_page(outbox.event_table, first, last) %}
    {% do outstage.record_reply(run.state.ledger, outbox.route, page, {"acknowledged_at": run.now}) %}
{% endmacro %}

{% macro api_set_event_aside(run, outbox, place, reason) %}
    {% set page = outstage.outbox_page(outbox.event_table, place, place) %}
    {% do outstage.record_reply(
        run.state.rejected_events, outbox.route, page, {"reason": reason, "rejected_at": run.now}
    ) %}
{% endmacro %}

{% macro api_deleted_ids(run, outbox, first, last) %}
    {% set page = outstage.outbox_page(outbox.delete_table, first, last) %}
    {{ return(outstage.fetch("select event_id from " ~ page ~ " as page order by place").rows | map("first") | list) }}
{% endmacro %}

{% macro api_acknowledge_deletes(run, outbox, first, last) %}
    {% do outstage.forget_deleted_events(run, outbox.route, outstage.outbox_page(outbox.delete_table, first, last)) %}
{% endmacro %}

{% macro api_request_resend(run, name, period) %}
    {% do outstage.request_resend(run, outstage.route_of(run, name), period) %}
{% endmacro %}
