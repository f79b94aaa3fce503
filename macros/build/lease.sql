{#
    Under plain dbt the lease is the invocation's, so that its jobs share it. It lists the sessions that are at work,
    for whoever takes over to cancel. This takes it, or the engine's own lock, or returns why it cannot.
#}
{% macro try_lease(run, found) %}
    {% if not run.engine.needs_lease %}
        {% set holder = outstage.try_lock(outstage.lock_name(run), invocation_id, outstage.build_holder()) %}
        {{ return(holder and outstage.held_by(holder)) }}
    {% endif %}
    {% do outstage.prepare_lease(run, found) %}
    {% set lease, is_ours = outstage.read_lease(run), outstage.matching({"token": invocation_id}) %}
    {% if not lease %}
        {{ return(run.state.lease ~ " has lost its row. Drop the table, and the next run creates it again.") }}
    {% endif %}
    {% if lease.token != invocation_id and not lease.is_taken and not lease.is_abandoned %}
        {# Its holder is dead, but its statements may not be. #}
        {% for id in (lease.session_ids or "").split(",") if id %}
            {% do outstage.send(outstage.cancel_statement(id)) %}
        {% endfor %}
    {% endif %}
    {% set session = outstage.literal(",{},".format(outstage.session_id())) %}
    {% set claim = {
        "token": outstage.literal(invocation_id),
        "holder": outstage.literal(outstage.build_holder()),
        "session_ids": "case when {} then session_ids else '' end || {}".format(is_ours, session),
    } %}
    {% if not outstage.extend_lease(
        run, claim, is_ours ~ " or " ~ outstage.is_free(none if lease.is_taken else lease.token)
    ) %}
        {{ return(outstage.held_by(lease.holder or "it began just now")) }}
    {% endif %}
    {% do run.done.update(lease={"session": session, "renewed_at": modules.datetime.datetime.now(modules.pytz.utc)}) %}
    {{ return(none) }}
{% endmacro %}

{% macro held_by(holder) %}
    {{ return("An Outstage run holds the warehouse: " ~ holder ~ ". Try again when it ends.") }}
{% endmacro %}

{% macro build_holder() %} {{ return("dbt invocation " ~ invocation_id) }} {% endmacro %}

{% macro take_lease(run, found) %}
    {% set refusal = outstage.try_lease(run, found) %} {% do outstage.fail(refusal) if refusal %}
{% endmacro %}

{# A migration runs under the lease, so the lease's own table comes first. #}
{% macro prepare_lease(run, found) %}
    {% do outstage.create_state(found, ["lease"]) %}
    {% do outstage.send_each(
        outstage.migrations(found, run.state) | selectattr("changes", "eq", "lease") | map(attribute="statement")
    ) %}
{% endmacro %}

{# A job is done, and its session goes on to the user's models. The lease stays until the build's hook. #}
{% macro leave_lease(run) %}
    {% if "lease" in run.done %}
        {% set others = {"session_ids": "replace(session_ids, " ~ run.done.pop("lease").session ~ ", '')"} %}
        {% do outstage.extend_lease(run, others, outstage.matching({"token": invocation_id})) %}
    {% endif %}
{% endmacro %}

{% macro end_lease(run) %}
    {% do outstage.release_lease(run, invocation_id) if run.done.pop("lease", none) %}
{% endmacro %}
