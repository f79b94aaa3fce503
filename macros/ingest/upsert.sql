{#
    Decides what happens to each row of a chunk, and writes that in one transaction. `so_far` has the `tally` and the
    `kept_rows` of a backfill's earlier chunks. Orphans can be told only after the last.
#}
{% macro upsert(run, dataset, window, chunk, so_far, is_last) %}
    {% set duplicates = outstage.store(
        run, "duplicate_rows", outstage.duplicate_rows(chunk.identified, chunk.rows, chunk.sets, so_far.kept_rows)
    ) %}
    {% set candidates = outstage.candidate_events(run, window) %}
    {% set matches = outstage.store(
        run, "matched_rows", outstage.matched_rows(chunk.identified, chunk.sets, candidates, dataset.name)
    ) %}
    {% set outcomes = outstage.nested(outstage.row_outcomes(chunk.identified, duplicates, matches)) %}
    {% set read_ids = outstage.nested(outstage.read_ids(chunk.identified, so_far.kept_rows)) %}
    {% set orphans = (
        outstage.judge_orphans(run, dataset, window, read_ids)
        if is_last
        else outstage.no_rows({"event_id": "text", "outcome": "text"})
    ) %}
    {% set tally = outstage.query(outstage.outcome_tally(outcomes, chunk.checked, orphans)) %}

    {% set statements = outstage.write_events(run, dataset, outcomes, chunk.sets, tally) %}
    {% do statements.extend(outstage.write_samples(run, dataset, chunk.checked, duplicates, tally, so_far.tally)) %}
    {% if is_last %}
        {% do statements.extend(outstage.write_orphans(run, dataset, window, orphans, read_ids, tally)) %}
        {# The write is the peak of memory, and it has no use for the raw rows. #}
        {% if not run.dry_run %} {% do outstage.drop_work_tables(run, ["window_rows"]) %} {% endif %}
    {% endif %}
    {% if not run.dry_run %} {% do outstage.transaction(statements) %} {% endif %}
    {% set all_outcomes = outstage.nested(
        "select event_id, outcome from {} as of_rows union all select event_id, outcome from {} as of_orphans".format(
            outcomes, orphans
        )
    ) %}
    {{ return({"tally": tally, "outcomes": all_outcomes, "duplicates": duplicates}) }}
{% endmacro %}

{# The events that a window's IDs could match. #}
{% macro candidate_events(run, window) %}
    {% set events = run.state.events %}
    {{ return(events if window.has_own_ids else outstage.nested(outstage.matchable_events(events, window.period))) }}
{% endmacro %}

{# A delete and an insert rather than MERGE: the same SQL on both engines, and a first load only appends. #}
{% macro write_events(run, dataset, outcomes, sets, tally) %}
    {% if not outstage.tallied(tally, ["inserted", "updated"]) %} {{ return([]) }} {% endif %}
    {% set updates = tally | selectattr("outcome", "eq", "updated") | list %}
    {% set statements = [] %}
    {% if updates %}
        {% set remove_replaced %}
            delete from {{ run.state.events }}
            where
                event_time >= {{ outstage.literal(updates | map(attribute="oldest_stored") | min) }}
                and event_id in (select event_id from {{ outcomes }} as outcomes where outcome = 'updated')
        {% endset %}
        {% do statements.append(remove_replaced) %}
    {% endif %}

    {% set identity = {
        "dataset": dataset.name, "account_id": run.settings.account_id, "warehouse_source": dataset.warehouse_source
    } %}
    {% set changed_datasets = [dataset.name] + updates | map(attribute="stored_dataset") | list %}
    {{ return(statements + [
        outstage.insert_select(
            run.state.events,
            outstage.event_columns(),
            outstage.new_events(outcomes, sets, dataset.name, run.id, run.now),
        ),
        outstage.delete_where(run.state.datasets, outstage.matching({"dataset": dataset.name})),
        outstage.insert_values(run.state.datasets, [identity]),
        outstage.mark_changed(run, changed_datasets),
    ]) }}
{% endmacro %}

{% macro mark_changed(run, names, is_changed=true) %}
    {{ return(outstage.update_where(
        run.state.datasets, {"has_unreported_change": is_changed}, outstage.is_in("dataset", names)
    )) }}
{% endmacro %}
