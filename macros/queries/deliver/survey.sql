{#
    All that a delivery must know before it joins anything, in one statement:
    refusal            why the provider may not be used, or none
    recorded_provider  the one in the state
    set_aside          the route's rejected events
    pending_runs       the runs that may have written a pending event
    stale_runs         those that may have a reply to a version that is gone. None stands for a null event_run_id.
    stale_count        how many such replies there are, or none if only a join can tell
#}
{% macro survey_delivery(run, route) %}
    {% set state, on_route = run.state, outstage.matching(route) %}
    {% set refusals = outstage.renamed_provider(
        state.providers, state.ledger, state.events, route, outstage.provider_of(run, route.dataset)
    ) %}
    {% set select %}
        select facts.*, runs.*
        from
            (
                select
                    (select max(message) from ({{ refusals }}) as refusals) as refusal,
                    (select max(provider) from {{ state.providers }} as providers where {{ on_route }}) as provider,
                    (select count(*) from {{ state.rejected_events }} as rejected where {{ on_route }}) as set_aside
            ) as facts
        left join
            ({{ outstage.unsettled_runs_of(run, route) }}) as runs
            on runs.may_be_stale or runs.dataset = {{ outstage.literal(route.dataset) }}
    {% endset %}
    {% set rows = outstage.query(select) %}
    {% set pending = rows | selectattr("may_be_pending") | selectattr("dataset", "eq", route.dataset) %}
    {% set stale = rows | selectattr("may_be_stale") | list %}
    {% set stale_counts = stale | map(attribute="stale_count") | list %}
    {{ return({
        "refusal": rows[0].refusal,
        "recorded_provider": rows[0].provider,
        "set_aside": rows[0].set_aside,
        "pending_runs": pending | map(attribute="run_id") | list,
        "stale_runs": stale | map(attribute="run_id") | list,
        "stale_count": none if none in stale_counts else stale_counts | sum,
    }) }}
{% endmacro %}

{% macro unsettled_runs_of(run, route) %}
    {% set state, tended = run.state, outstage.tended_by(run, route) %}
    {% set replies %}
        select dataset, event_run_id, acknowledged_at as replied_at from {{ state.ledger }} as ledger where {{ tended }}
        union all
        select dataset, event_run_id, rejected_at from {{ state.rejected_events }} as rejected where {{ tended }}
    {% endset %}
    {# A resend has withdrawn replies by now, so it counts even if it is this run. #}
    {% set is_this_run = outstage.matching({"run_id": run.id, "export_id": route.dataset}) %}
    {{ return(outstage.unsettled_runs(
        outstage.rows_where(state.events, "not " ~ outstage.is_in("dataset", outstage.neighbours_of(run, route))),
        outstage.nested(replies),
        state.export_summary,
        outstage.rows_where(state.open_runs, "not (" ~ is_this_run ~ ")"),
    )) }}
{% endmacro %}

{# A condition with literals, by which a warehouse can skip the rest of a table. Too many runs are not worth listing. #}
{% macro in_runs(column, run_ids) %}
    {% if run_ids | length > 1000 %} {{ return("true") }} {% endif %}
    {% set is_listed = outstage.is_in(column, run_ids | reject("none")) %}
    {{ return("(" ~ is_listed ~ " or " ~ column ~ " is null)" if none in run_ids else is_listed) }}
{% endmacro %}

{% macro events_of_runs(run, run_ids) %}
    {{ return(outstage.rows_where(run.state.events, outstage.in_runs("run_id", run_ids))) }}
{% endmacro %}

{% macro replies_to_runs(table, run_ids) %}
    {{ return(outstage.rows_where(table, outstage.in_runs("event_run_id", run_ids))) }}
{% endmacro %}

{% macro pending_of(run, route, survey) %}
    {{ return(outstage.nested(outstage.pending_events(
        outstage.events_of_runs(run, survey.pending_runs),
        outstage.replies_to_runs(run.state.ledger, survey.pending_runs),
        outstage.replies_to_runs(run.state.rejected_events, survey.pending_runs),
        route,
    ))) }}
{% endmacro %}

{# A condition on the replies: those that this route tends, and that may be stale. #}
{% macro may_be_stale(run, route, survey) %}
    {{ return(outstage.tended_by(run, route) ~ " and " ~ outstage.in_runs("event_run_id", survey.stale_runs)) }}
{% endmacro %}

{% macro stale_of(run, route, survey) %}
    {{ return(outstage.stale_acknowledgements(
        outstage.rows_where(run.state.ledger, outstage.may_be_stale(run, route, survey)),
        outstage.events_of_runs(run, survey.stale_runs | reject("none") | list),
    )) }}
{% endmacro %}
