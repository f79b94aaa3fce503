{# A waiting orphan's row may have come back, so its moment is read again wherever the period has moved to. #}
{% macro with_waiting_times(run, dataset, period) %}
    {% if dataset.orphans != "delete" %} {{ return(period) }} {% endif %}
    {% set waiting = outstage.rows_where(run.state.waiting_orphans, outstage.matching({"dataset": dataset.name})) %}
    {% set is_needed = outstage.has_rows(waiting, "not (" ~ outstage.in_bounds(period) ~ ")") %}
    {{ return(dict(period, extra_times=waiting) if is_needed else period) }}
{% endmacro %}

{# The events whose rows have left the view, each with its `outcome`. Fails if the dataset's `orphans` holds the run. #}
{% macro judge_orphans(run, dataset, window, read_ids) %}
    {% set events, period = run.state.events, window.period %}
    {% set of_dataset = outstage.matching({"dataset": dataset.name}) %}
    {% set found = outstage.store(run, "orphans", outstage.orphans(events, read_ids, dataset.name, period)) %}
    {% if dataset.orphans == "delete" %}
        {% set skipped = outstage.find_skipped_events(run, window, found) %}
        {% set waiting = outstage.rows_where(run.state.waiting_orphans, of_dataset) %}
        {% set fates = outstage.orphan_fates(found, skipped, waiting, period, run.now - outstage.delete_delay()) %}
        {% set orphans = outstage.store(run, "orphan_fates", fates) %}
        {% set hold = outstage.mass_deletion(orphans, events, read_ids, dataset.name, period) %}
    {% else %}
        {% set orphans = outstage.nested("select *, 'orphaned' as outcome from " ~ found) %}
        {% set listed = outstage.rows_where(run.state.orphaned_events, of_dataset) %}
        {% set hold = outstage.new_orphans(found, listed, dataset.name) if dataset.orphans == "fail" else none %}
    {% endif %}

    {% if hold and not window.is_cleared %}
        {% set command = outstage.ingest_command(dataset, period) %}
        {% do outstage.stop_if_held(
            run, dataset, outstage.after_accepting(run, outstage.check([hold]), dataset.name, command)
        ) %}
    {% endif %}
    {{ return(orphans) }}
{% endmacro %}

{% macro ingest_command(dataset, period) %}
    {% if not period.end %}
        {{ return("outstage run " ~ dataset.name ~ (" --full" if period.is_full else "")) }}
    {% endif %}
    {{ return("outstage backfill {} --from {} --to {}".format(
        dataset.name, outstage.time_text(period.start), outstage.time_text(period.end)
    )) }}
{% endmacro %}

{% macro find_skipped_events(run, window, orphans) %}
    {% set checked = outstage.nested(outstage.checked_rows(window.rows)) %}
    {% set skipped = outstage.rows_where(checked, "skip_reason is not null") %}
    {% if not (outstage.has_rows(orphans) and outstage.has_rows(skipped)) %}
        {{ return(outstage.no_rows({"event_id": "text"})) }}
    {% endif %}
    {% set texts = outstage.store(run, "skipped_texts", outstage.dimension_texts(skipped)) %}
    {% set sets = outstage.store_sets(run, "skipped_sets", texts, window.dimensions, window.is_wide) %}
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
    {% if window.has_own_ids %}
        {% do statements.append(
            outstage.delete_where(table, "event_id in (select event_id from " ~ read_ids ~ " as ids)")
        ) %}
    {% endif %}
    {% if outstage.tallied(tally, ["orphaned", "orphan_waiting"]) %}
        {% set staying %}
            select *, {{ outstage.literal(run.now) }} as found_at
            from {{ orphans }} as orphans
            where outcome <> 'orphan_deleted'
        {% endset %}
        {% do statements.append(outstage.insert_select(table, outstage.state_columns("orphaned_events"), staying)) %}
    {% endif %}
    {% if dataset.orphans == "delete" %}
        {% do statements.extend(outstage.delete_orphans(run, dataset, orphans, tally)) %}
    {% endif %}
    {{ return(statements) }}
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
