{# A route is a dataset and where it goes: the key of the ledger. #}
{% macro route_of(run, name) %}
    {{ return({"dataset": name, "destination": run.settings.datasets[name].deliver.destination}) }}
{% endmacro %}

{% macro provider_of(run, name) %} {{ return(run.settings.datasets[name].deliver.provider or name) }} {% endmacro %}

{#
    A condition on the ledger: the rows whose deletes this route sends. Beside its own, those are the rows of datasets
    that no longer deliver there, as after a rename, unless several tokens leave in doubt whose they were.
#}
{% macro carried_by(run, route) %}
    {% set routed = (
        run.settings.datasets.values()
        | selectattr("deliver")
        | selectattr("deliver.destination", "eq", route.destination)
        | list
    ) %}
    {% if routed | map(attribute="deliver.token_env") | unique(case_sensitive=true) | list | length > 1 %}
        {{ return(outstage.matching(route)) }}
    {% endif %}
    {% set others = routed | map(attribute="name") | reject("eq", route.dataset) %}
    {{ return(
        outstage.matching({"destination": route.destination}) ~ " and not " ~ outstage.is_in("dataset", others)
    ) }}
{% endmacro %}

{% macro deletes_of(run, route) %}
    {% set carried = outstage.rows_where(run.state.ledger, outstage.carried_by(run, route)) %}
    {{ return(outstage.pending_deletes(carried, run.state.events, run.state.providers)) }}
{% endmacro %}

{% macro delivery_problems(run, name) %}
    {% set state, route = run.state, outstage.route_of(run, name) %}
    {{ return(outstage.query(
        outstage.renamed_provider(state.providers, state.ledger, state.events, route, outstage.provider_of(run, name))
    )) }}
{% endmacro %}

{#
    Numbers the pending events and deletes in two work tables, and returns those with their counts. Events whose time
    DataHub would refuse come last, after the `events` that can be sent.
#}
{% macro open_outbox(run, route) %}
    {% set state, provider = run.state, outstage.provider_of(run, route.dataset) %}
    {% do outstage.forget_stale_deliveries(run, route) %}
    {% set pending = outstage.nested(
        outstage.pending_events(state.events, state.ledger, state.rejected_events, route)
    ) %}
    {% set events = outstage.store(run, "outbox", outstage.event_outbox(pending, run.now)) %}
    {% set deletes = outstage.store(run, "delete_outbox", outstage.deletes_of(run, route)) %}
    {# One young event would make DataHub refuse the whole request, so those wait here. #}
    {% set latest_due = outstage.literal(run.now - outstage.delete_delay()) %}
    {% set counts %}
        select
            (select count(*) from {{ events }} where is_in_range) as events,
            (select count(*) from {{ events }} where not is_in_range) as out_of_range,
            (select count(*) from {{ deletes }}) as deletes,
            (select count(*) from {{ deletes }} where acknowledged_at < {{ latest_due }}) as deletes_due,
            (select count(*) from {{ state.rejected_events }} where {{ outstage.matching(route) }}) as set_aside,
            (select max(provider) from {{ state.providers }} where {{ outstage.matching(route) }}) as recorded_provider
    {% endset %}
    {% set outbox = outstage.query(counts)[0] %}
    {% if outbox.recorded_provider != provider %}
        {% do outstage.transaction([
            outstage.delete_where(state.providers, outstage.matching(route)),
            outstage.insert_values(state.providers, [dict(route, provider=provider)]),
        ]) %}
    {% endif %}
    {{ return(dict(outbox, route=route, provider=provider, event_table=events, delete_table=deletes)) }}
{% endmacro %}

{% macro outbox_page(table, first, last) %}
    {{ return(outstage.rows_where(table, "place between " ~ first ~ " and " ~ last)) }}
{% endmacro %}
