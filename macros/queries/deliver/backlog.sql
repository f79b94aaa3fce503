{#
    What a route has to do is the difference between the events and their replies. An event is rewritten only when it
    changes, so the run that wrote it names its version. `runs` are the IDs of those in which the two differ.
#}
{% macro find_unsettled_runs(run, route) %}
    {% set state, tended = run.state, outstage.tended_by(run, route) %}
    {% set replies %}
        select event_id, event_run_id from {{ state.ledger }} as ledger where {{ tended }}
        union all
        select event_id, event_run_id from {{ state.rejected_events }} as rejected where {{ tended }}
    {% endset %}
    {% set events = outstage.rows_where(
        state.events, "not " ~ outstage.is_in("dataset", outstage.neighbours_of(run, route))
    ) %}
    {% set select %}
        select
            run_id,
            is_run,
            (select max(provider) from {{ state.providers }} as providers where {{ outstage.matching(route) }})
                as provider,
            (select max(unanswered_at) from {{ state.providers }} as providers where {{ outstage.matching(route) }})
                as unanswered_at,
            (select count(*) from {{ state.rejected_events }} as rejected where {{ outstage.matching(route) }})
                as set_aside
        from (select run_id, true as is_run from ({{ outstage.unsettled_runs(events, outstage.nested(replies)) }}) as runs
            union all select null, false) as listed
    {% endset %}
    {% set rows = outstage.query(select) %}
    {{ return({
        "runs": rows | selectattr("is_run") | map(attribute="run_id") | list,
        "recorded_provider": rows[0].provider,
        "has_unanswered": rows[0].unanswered_at is not none,
        "set_aside": rows[0].set_aside,
    }) }}
{% endmacro %}

{# A condition with literals, by which a warehouse can skip the rest of a table. Too many runs are not worth listing. #}
{% macro in_runs(column, runs) %}
    {% if runs | length > 1000 %} {{ return("true") }} {% endif %}
    {% set is_listed = outstage.is_in(column, runs | reject("none")) %}
    {{ return("(" ~ is_listed ~ " or " ~ column ~ " is null)" if none in runs else is_listed) }}
{% endmacro %}

{% macro events_of_runs(run, runs) %}
    {{ return(outstage.rows_where(run.state.events, outstage.in_runs("run_id", runs))) }}
{% endmacro %}

{% macro pending_of(run, route, runs) %}
    {% set is_to_runs = outstage.in_runs("event_run_id", runs) %}
    {{ return(outstage.nested(outstage.pending_events(
        outstage.events_of_runs(run, runs),
        outstage.rows_where(run.state.ledger, is_to_runs),
        outstage.rows_where(run.state.rejected_events, is_to_runs),
        route,
    ))) }}
{% endmacro %}

{# A condition on the replies: those that this route tends, and that may be stale. #}
{% macro may_be_stale(run, route, runs) %}
    {{ return(outstage.tended_by(run, route) ~ " and " ~ outstage.in_runs("event_run_id", runs)) }}
{% endmacro %}

{% macro stale_of(run, route, runs) %}
    {{ return(
        outstage.stale_acknowledgements(
            outstage.rows_where(run.state.ledger, outstage.may_be_stale(run, route, runs)),
            outstage.events_of_runs(run, runs),
        )
    ) }}
{% endmacro %}

{% macro deletes_of(run, route, stale) %}
    {% set carried = outstage.rows_where(stale, outstage.carried_by(run, route)) %}
    {{ return(outstage.pending_deletes(carried, run.state.events, run.state.providers)) }}
{% endmacro %}
