{#
    Who holds the warehouse, if anyone. Lease times come from the warehouse's clock, the only one that all runners
    share.
#}
{% macro lease_holder(run) %}
    {% if not run.engine.needs_lease %} {{ return(none) }} {% endif %}
    {% set held %}
        select holder
        from {{ run.state.lease }} as lease
        where token is not null and expires_at > {{ outstage.warehouse_clock() }}
    {% endset %}
    {{ return(outstage.query(held) | map(attribute="holder") | first | default(none)) }}
{% endmacro %}

{# Takes a free or expired lease, or with `is_renewal` extends only its own. Returns the row as it then is. #}
{% macro claim_lease(run, token, holder, is_renewal) %}
    {% set claim %}
        update {{ run.state.lease }}
        set
            token = {{ outstage.literal(token) }},
            holder = {{ outstage.literal(holder) }},
            expires_at = {{ outstage.plus_seconds(outstage.warehouse_clock(), run.settings.lease_seconds) }}
        where
            token = {{ outstage.literal(token) }}
            {% if not is_renewal %} or token is null or expires_at <= {{ outstage.warehouse_clock() }} {% endif %}
    {% endset %}
    {% do outstage.send(claim) %}
    {% set rows = outstage.query("select token, holder, expires_at from " ~ run.state.lease) %}
    {% if not rows %}
        {% do outstage.fail(
            run.state.lease ~ " has lost its row. Drop the table, and the next run creates it again."
        ) %}
    {% endif %}
    {{ return(rows[0]) }}
{% endmacro %}

{% macro release_lease(run, token) %}
    {% do outstage.send(
        outstage.update_where(run.state.lease, {"token": none, "holder": none}, outstage.matching({"token": token}))
    ) %}
{% endmacro %}
