{# A waiting orphan's row may have come back, so its moment is read again wherever the period has moved to. #}
{% macro with_waiting_times(run, dataset, period) %}
    {% if dataset.orphans != "delete" %} {{ return(period) }} {% endif %}
    {% set waiting = outstage.rows_where(run.state.waiting_orphans, outstage.matching({"dataset": dataset.name})) %}
    {% set is_needed = outstage.has_rows(waiting, "not (" ~ outstage.in_bounds(period) ~ ")") %}
    {{ return(dict(period, extra_times=waiting) if is_needed else period) }}
{% endmacro %}

{# The `fates` of the orphans and of a renamed dataset's events, whether it `has_fates`, and the `tally` with them. #}
{% macro find_fates(run, dataset, compared, orphans) %}
    {% set state, window, tally = run.state, compared.window, compared.tally %}
    {% set period, record, has_orphans = window.period, window.record, outstage.tallied(tally, ["orphan"]) %}
    {% if not (has_orphans or record.has_removed_datasets) %}
        {{ return({"fates": outstage.no_rows(outstage.fate_columns()), "has_fates": false}) }}
    {% endif %}

    {% set of_dataset = outstage.matching({"dataset": dataset.name}) %}
    {% set history = {
        "view_start": outstage.find_view_start(run, window).first_time, "until": record.history_until
    } if has_orphans and period.is_sweep else none %}
    {% set standings = outstage.store(run, "orphan_standings", outstage.orphan_standings(
        orphans,
        outstage.find_skipped_events(run, compared, orphans),
        outstage.rows_where(state.orphaned_events, of_dataset),
        outstage.rows_where(state.waiting_orphans, of_dataset),
        compared.identified,
        history,
    )) %}
    {% set displaced = outstage.store(run, "displaced_events", outstage.displaced_events(
        standings, state.events, compared.outcomes, compared.sets
    )) if has_orphans and outstage.tallied(tally, ["inserted", "updated"]) else none %}
    {% set removed = outstage.rows_where(
        state.events, outstage.is_removed(state.datasets, run.settings.datasets | list)
    ) %}
    {% set renamed = outstage.store(run, "renamed_events", outstage.renamed_events(
        removed, compared.outcomes, compared.sets, not record.has_written or (period.end and not period.is_sweep)
    )) if record.has_removed_datasets else none %}

    {% set fates = outstage.store(run, "orphan_fates", outstage.orphan_fates(
        standings,
        displaced or outstage.no_rows({"event_id": "text", "displacement": "text"}),
        renamed or outstage.no_rows(outstage.fate_columns()),
        period,
        run.now - outstage.delete_delay() if dataset.orphans == "delete" else none,
    )) %}
    {% set counts = outstage.query(
        "select outcome, count(*) as row_count, {} as latest from {} group by outcome".format(
            outstage.in_calendar("max(event_time)"), fates
        )
    ) %}
    {{ return({"fates": fates, "has_fates": counts | length > 0, "tally": tally + counts}) }}
{% endmacro %}

{% macro find_skipped_events(run, compared, orphans) %}
    {% if not (
        outstage.tallied(compared.tally, ["orphan"]) and outstage.tallied(compared.tally, outstage.skip_reasons())
    ) %}
        {{ return(outstage.no_rows({"event_id": "text"})) }}
    {% endif %}
    {% set skipped, window = outstage.rows_where(compared.window.rows, "skip_reason is not null"), compared.window %}
    {% set texts = outstage.store(run, "skipped_texts", outstage.dimension_texts(skipped)) %}
    {% set sets = outstage.store_sets(run, "skipped_sets", texts, window.dimensions, window.is_wide) %}
    {{ return(outstage.nested(outstage.skipped_events(orphans, run.state.events, skipped, texts, sets))) }}
{% endmacro %}

{# Replaces the list for the period just read. An event whose row is back, at any time, leaves it. #}
{% macro write_orphans(run, dataset, compared) %}
    {% set table, window = run.state.orphaned_events, compared.window %}
    {% set statements = [outstage.delete_where(
        table, outstage.matching({"dataset": dataset.name}) ~ " and " ~ outstage.in_period(window.period)
    )] %}
    {% if window.has_own_ids %}
        {% do statements.append(
            outstage.delete_where(table, "event_id in (select event_id from " ~ compared.identified ~ ")")
        ) %}
    {% endif %}
    {% if outstage.tallied(compared.tally, ["orphaned", "orphan_waiting"]) %}
        {% set staying %}
            select *, {{ outstage.literal(run.now) }} as found_at
            from {{ compared.fates }}
            where outcome in ('orphaned', 'orphan_waiting')
        {% endset %}
        {% do statements.append(outstage.insert_select(table, outstage.state_columns("orphaned_events"), staying)) %}
    {% endif %}
    {{ return(statements + (outstage.delete_orphans(run, dataset, compared) if dataset.orphans == "delete" else [])) }}
{% endmacro %}

{# Those that are too young are noted, since the next run's window may no longer reach them. #}
{% macro delete_orphans(run, dataset, compared) %}
    {% set table = run.state.waiting_orphans %}
    {% set statements = [outstage.delete_where(table, outstage.matching({"dataset": dataset.name}))] %}
    {% if outstage.tallied(compared.tally, ["orphan_waiting"]) %}
        {% do statements.append(outstage.insert_select(
            table,
            outstage.state_columns("waiting_orphans"),
            "select * from " ~ compared.fates ~ " where outcome = 'orphan_waiting'",
        )) %}
    {% endif %}
    {% if outstage.tallied(compared.tally, ["orphan_deleted"]) %}
        {% set due = outstage.rows_where(compared.fates, "outcome = 'orphan_deleted'") %}
        {% do statements.extend(outstage.remove_events(run, dataset.name, due)) %}
    {% endif %}
    {{ return(statements) }}
{% endmacro %}
