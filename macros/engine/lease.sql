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
    {{ return(outstage.query(lease) | first | default(none)) }}
{% endmacro %}

{% macro lease_holder(run) %}
    {% set lease = outstage.read_lease(run) if run.engine.needs_lease else none %}
    {{ return(lease.holder if lease and lease.is_taken else none) }}
{% endmacro %}

{# Takes a free lease, or the expired one of `former_token`, and says whether it did. #}
{% macro claim_lease(run, token, holder, former_token) %}
    {% set is_free %}
        token is null
        {% if former_token %}
            or (token = {{ outstage.literal(former_token) }} and expires_at <= {{ outstage.warehouse_clock() }})
        {% endif %}
    {% endset %}
    {{ return(outstage.extend_lease(run, {"token": token, "holder": holder}, is_free)) }}
{% endmacro %}

{# Extends only its own lease, and says whether it did. `session_ids`, if given, replace those that it lists. #}
{% macro renew_lease(run, token, session_ids) %}
    {% set values = {"session_ids": session_ids | join(",")} if session_ids else {} %}
    {{ return(outstage.extend_lease(run, values, outstage.matching({"token": token}))) }}
{% endmacro %}

{% macro extend_lease(run, values, condition) %}
    {% set extend %}
        update {{ run.state.lease }}
        set
            {% for column, value in values.items() %} {{ column }} = {{ outstage.literal(value) }}, {% endfor %}
            expires_at = {{ outstage.plus_seconds(outstage.warehouse_clock(), run.settings.lease_seconds) }}
        where {{ condition }}
    {% endset %}
    {{ return(outstage.changed_row_count(extend) > 0) }}
{% endmacro %}

{% macro free_lease() %} {{ return({"token": none, "holder": none, "session_ids": none}) }} {% endmacro %}

{% macro release_lease(run, token) %}
    {% do outstage.send(
        outstage.update_where(run.state.lease, outstage.free_lease(), outstage.matching({"token": token}))
    ) %}
{% endmacro %}
