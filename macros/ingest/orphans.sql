{# The events whose rows have left the view, each with its `outcome`. Fails if the dataset's `orphans` holds the run. #}
{% macro judge_orphans(run, dataset, window, read_ids) %}
    {% set events, period = run.state.events, window.period %}
    {% set of_dataset = outstage.matching({"dataset": dataset.name}) %}
    {% set found = outstage.store(run, "orphans", outstage.orphans(events, read_ids, dataset.name, period)) %}
    {% if dataset.orphans == "delete" %}
        {% set skipped = outstage.find_skipped_events(run, window, found) %}
        {# A run under another setting may since have found a waiting event's row, and taken it off the list. #}
        {% set waiting = outstage.rows_where(
            run.state.waiting_orphans, of_dataset ~ " and event_id in (select event_id from " ~ run.state.orphaned_events ~ ")"
        ) %}
        {% set orphans = outstage.store(run, "orphan_fates", outstage.orphan_fates(
            found, skipped, waiting, events, read_ids, period, run.now - outstage.delete_delay()
        )) %}
        {% set hold = outstage.mass_deletion(orphans, events, read_ids, dataset.name, period) %}
    {% else %}
        {% set orphans = outstage.nested("select *, 'orphaned' as outcome from " ~ found) %}
        {% set listed = outstage.rows_where(run.state.orphaned_events, of_dataset) %}
        {% set hold = outstage.new_orphans(found, listed, dataset.name) if dataset.orphans == "fail" else none %}
    {% endif %}

    {% for finding in (outstage.query(hold) if hold and not window.is_cleared else []) %}
        {% set command = "outstage run " ~ dataset.name if not period.end else "outstage backfill {} --from {} --to {}".format(
            dataset.name, outstage.time_text(period.start), outstage.time_text(period.end)
        ) %}
        {% do outstage.fail("Dataset {}: {} {}".format(
            dataset.name,
            finding.message,
            outstage.accept_advice(run, command ~ (" --full" if period.is_full else ""), dataset.name),
        )) %}
    {% endfor %}
    {{ return(orphans) }}
{% endmacro %}

{% macro find_skipped_events(run, window, orphans) %}
    {% set skipped = outstage.rows_where(outstage.nested(outstage.checked_rows(window.rows)), "skip_reason is not null") %}
    {% if not (outstage.has_rows(orphans) and outstage.has_rows(skipped)) %}
        {{ return(outstage.no_rows({"event_id": "text"})) }}
    {% endif %}
    {% set texts = outstage.store(run, "skipped_texts", outstage.dimension_texts(skipped)) %}
    {% set sets = outstage.store(run, "skipped_sets", outstage.dimension_sets(texts)) %}
    {{ return(outstage.nested(outstage.skipped_events(orphans, run.state.events, skipped, texts, sets))) }}
{% endmacro %}

{# Replaces the list for the period just read. An event whose row is back, at any time, leaves it. #}
{% macro write_orphans(run, dataset, window, orphans, read_ids, tally) %}
    {% set table = run.state.orphaned_events %}
    {% set forget %}
        delete from {{ table }}
        where
            found_at < {{ outstage.literal(outstage.retention_start(run)) }}
            or (dataset = {{ outstage.literal(dataset.name) }} and {{ outstage.in_period(window.period) }})
    {% endset %}
    {% set statements = [forget] %}
    {% for ids in ([read_ids] if window.has_own_ids else []) + ([orphans] if dataset.orphans == "delete" else []) %}
        {% do statements.append(outstage.delete_where(table, "event_id in (select event_id from " ~ ids ~ " as ids)")) %}
    {% endfor %}
    {% if outstage.tallied(tally, ["orphaned", "orphan_waiting"]) %}
        {% set staying %}
            select *, {{ outstage.literal(run.now) }} as found_at
            from {{ orphans }} as orphans
            where outcome <> 'orphan_deleted'
        {% endset %}
        {% do statements.append(outstage.insert_select(table, outstage.state_columns("orphaned_events"), staying)) %}
    {% endif %}
    {{ return(statements + (outstage.delete_orphans(run, dataset, orphans, tally) if dataset.orphans == "delete" else [])) }}
{% endmacro %}

{# Those that are too young are noted, since the next run's window may no longer reach them. #}
{% macro delete_orphans(run, dataset, orphans, tally) %}
    {% set state = run.state %}
    {% set statements = [outstage.delete_where(state.waiting_orphans, outstage.matching({"dataset": dataset.name}))] %}
    {% if outstage.tallied(tally, ["orphan_waiting"]) %}
        {% do statements.append(outstage.insert_select(
            state.waiting_orphans,
            outstage.state_columns("waiting_orphans"),
            "select * from " ~ orphans ~ " where outcome = 'orphan_waiting'",
        )) %}
    {% endif %}
    {% if outstage.tallied(tally, ["orphan_deleted"]) %}
        {% set due = outstage.rows_where(orphans, "outcome = 'orphan_deleted'") %}
        {% do statements.append(outstage.delete_listed(state.events, due, ["event_id"])) %}
        {% do statements.append(outstage.mark_changed(run, [dataset.name])) %}
    {% endif %}
    {{ return(statements) }}
{% endmacro %}
