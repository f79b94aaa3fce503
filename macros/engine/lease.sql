{#
    The lease's row. Its times come from the warehouse's clock, the only one that all runners share. `is_abandoned`
    says that the warehouse has had time to end its holder's queries by itself.
#}
{% macro read_lease(run) %}
    {% set clock = outstage.warehouse_clock() %}
    {% set lease %}
        select
            *,
            token is not null and expires_at > {{ clock }} as is_taken,
            token is null
            or {{ outstage.plus_seconds("expires_at", run.engine.detached_query_seconds) }} <= {{ clock }}
            as is_abandoned
        from {{ run.state.lease }} as lease
    {% endset %}
    {{ return(outstage.query(lease) | first or none) }}
{% endmacro %}

{% macro lock_name(run) %} {{ return(run.state_location[1]) }} {% endmacro %}

{% macro lease_holder(run) %}
    {% if not run.engine.needs_lease %} {{ return(outstage.lock_holder(outstage.lock_name(run))) }} {% endif %}
    {% set lease = outstage.read_lease(run) %}
    {{ return(lease.holder if lease and lease.is_taken else none) }}
{% endmacro %}

{# Takes a free lease, or the expired one of `former_token`, and says whether it did. #}
{% macro claim_lease(run, token, holder, former_token) %}
    {% set values = {"token": outstage.literal(token), "holder": outstage.literal(holder)} %}
    {{ return(outstage.extend_lease(run, values, outstage.is_free(former_token))) }}
{% endmacro %}

{% macro is_free(former_token) %}
    token is null
    {% if former_token %}
        or (token = {{ outstage.literal(former_token) }} and expires_at <= {{ outstage.warehouse_clock() }})
    {% endif %}
{% endmacro %}

{# Extends only its own lease, and says whether it did. `session_ids`, if given, replace those that it lists. #}
{% macro renew_lease(run, token, session_ids) %}
    {% set values = {"session_ids": outstage.literal(session_ids | join(","))} if session_ids else {} %}
    {{ return(outstage.extend_lease(run, values, outstage.matching({"token": token}))) }}
{% endmacro %}

{# Plain dbt has no thread to renew its lease, so it does that between steps. #}
{% macro keep_lease(run) %}
    {% set lease, now = run.done.get("lease"), modules.datetime.datetime.now(modules.pytz.utc) %}
    {% if lease and (now - lease.renewed_at).total_seconds() * 4 > run.settings.lease_seconds %}
        {% if not outstage.renew_lease(run, invocation_id, []) %}
            {% do outstage.fail("The build lost its lease on the warehouse, and stopped. Run it again.") %}
        {% endif %}
        {% do lease.update(renewed_at=now) %}
    {% endif %}
{% endmacro %}

{# `values` are SQL. #}
{% macro extend_lease(run, values, condition) %}
    {% set extend %}
        update {{ run.state.lease }}
        set
            {% for column, value in values.items() %} {{ column }} = {{ value }}, {% endfor %}
            expires_at = {{ outstage.plus_seconds(outstage.warehouse_clock(), run.settings.lease_seconds) }}
        where {{ condition }}
    {% endset %}
    {{ return(adapter.execute(extend, auto_begin=false)[0].rows_affected > 0) }}
{% endmacro %}

{% macro free_lease() %} {{ return({"token": none, "holder": none, "session_ids": none}) }} {% endmacro %}

{% macro release_lease(run, token) %}
    {% do outstage.send(
        outstage.update_where(run.state.lease, outstage.free_lease(), outstage.matching({"token": token}))
    ) %}
{% endmacro %}
