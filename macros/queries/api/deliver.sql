{# `changes` are those of a dry run's ingestions. #}
{% macro api_delivery_backlog(run, name, changes) %}
    {% set outcomes = outstage.nested("select * from " ~ changes | join(" union all select * from ")) if changes %}
    {% set state, route = run.state, outstage.route_of(run, name) %}
    {% set runs = outstage.find_unsettled_runs(run, route).runs %}
    {{ return(outstage.query(outstage.delivery_backlog(
        outstage.pending_of(run, route, runs),
        outstage.nested(outstage.deletes_of(run, route, outstage.nested(outstage.stale_of(run, route, runs)))),
        state.ledger,
        state.rejected_events,
        outcomes or outstage.no_rows({"event_id": "text", "outcome": "text"}),
        route,
    ))[0]) }}
{% endmacro %}

{% macro api_delivery_problems(run, name) %} {{ return(outstage.delivery_problems(run, name)) }} {% endmacro %}

{# Deletes that no run sends, since their dataset no longer delivers and none that does carries them. #}
{% macro api_stranded_deletes(run) %}
    {% set delivering = run.settings.datasets.values() | selectattr("deliver") | map(attribute="name") | list %}
    {% set conditions = [outstage.is_in("dataset", delivering)] %}
    {% for name in delivering %}
        {% do conditions.append("(" ~ outstage.carried_by(run, outstage.route_of(run, name)) ~ ")") %}
    {% endfor %}
    {% set uncarried = outstage.rows_where(run.state.ledger, "not (" ~ conditions | join(" or ") ~ ")") %}
    {% set counts %}
        select dataset, destination, provider, count(*) as deletes
        from ({{ outstage.pending_deletes(uncarried, run.state.events, run.state.providers) }}) as pending_deletes
        group by 1, 2, 3
        order by 1, 2, 3
    {% endset %}
    {{ return(outstage.query(counts)) }}
{% endmacro %}

{% macro api_open_outbox(run, name) %}
    {{ return(outstage.open_outbox(run, outstage.route_of(run, name))) }}
{% endmacro %}

{# `moment` is when DataHub may last have stored events without a reply in the ledger, or none. #}
{% macro api_note_unanswered(run, outbox, moment) %}
    {% do outstage.send(
        outstage.update_where(run.state.providers, {"unanswered_at": moment}, outstage.matching(outbox.route))
    ) %}
{% endmacro %}

{% macro api_close_outbox(run, outbox) %} {% do outstage.close_outbox(run, outbox) %} {% endmacro %}

{# Tuples of (place, opening, value), straight from the cursor: no Jinja touches the rows. #}
{% macro api_event_bodies(run, outbox, first, last) %}
    {% set events = outstage.page_events(
        outstage.outbox_page(outbox.event_table, first, last), outstage.events_of_runs(run, outbox.runs)
    ) %}
    {% set bodies = outstage.event_bodies(outstage.store(run, "page_events", events), outbox.provider) %}
    {{ return(outstage.fetch("select * from (" ~ bodies ~ ") as bodies order by place").rows) }}
{% endmacro %}

{# A repeat follows an interrupted statement, which may have committed. #}
{% macro api_acknowledge_events(run, outbox, first, last, now, is_repeat) %}
    {% set page = outstage.outbox_page(outbox.event_table, first, last) %}
    {% if is_repeat %} {% set page = outstage.unacknowledged(run, outbox, page) %} {% endif %}
    {% do outstage.record_reply(run.state.ledger, outbox.route, page, {"acknowledged_at": now}) %}
{% endmacro %}

{% macro api_set_events_aside(run, outbox, first, last, reason) %}
    {% set page = outstage.outbox_page(outbox.event_table, first, last) %}
    {% do outstage.record_reply(
        run.state.rejected_events, outbox.route, page, {"reason": reason, "rejected_at": run.now}
    ) %}
{% endmacro %}

{% macro api_delete_page(run, outbox, first, last) %}
    {% set page = outstage.outbox_page(outbox.delete_table, first, last) %}
    {{ return(outstage.query("select provider, event_id, acknowledged_at from " ~ page ~ " as page order by place")) }}
{% endmacro %}

{% macro api_acknowledge_deletes(run, outbox, first, last, provider) %}
    {% set page = outstage.outbox_page(outbox.delete_table, first, last) %}
    {% do outstage.forget_deleted_events(run, outstage.rows_where(page, outstage.matching({"provider": provider}))) %}
{% endmacro %}

{% macro api_request_resend(run, name, period) %}
    {% do outstage.request_resend(run, outstage.route_of(run, name), period) %}
{% endmacro %}
