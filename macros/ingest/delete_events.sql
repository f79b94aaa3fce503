{# How long after its last write an event is safe from deletion, here and in DataHub. #}
{% macro delete_delay() %} {{ return(modules.datetime.timedelta(minutes=90)) }} {% endmacro %}

{#
    Picks the events that a delete names, and returns what the user should know first. Changes nothing.
    `choice` has `ids`, a `period`, `labels` or `orphaned`, which a period and labels may narrow.
#}
{% macro find_deletion(run, name, choice) %}
    {% set ids = outstage.load_rows(run, "asked_ids", {"event_id": "text"}, choice.ids | batch(1) | list) %}
    {% set orphans = outstage.find_true_orphans(run, name, choice.period, choice.labels) if choice.orphaned else {} %}
    {% if orphans %}
        {% set chosen = (
            "select event_id, ingested_at from {} as events where event_id in (select event_id from {} as"
            " orphans)".format(run.state.events, orphans.events)
        ) %}
    {% elif choice.labels %} {% set chosen = outstage.labelled_events(run.state.events, name, choice.labels) %}
    {% else %} {% set chosen = outstage.chosen_events(run.state.events, ids, name, choice.period) %}
    {% endif %}
    {% set events = outstage.store(run, "chosen_events", chosen) %}
    {% set found = outstage.query("select count(*) as matches, max(ingested_at) as last_write from " ~ events)[0] %}
    {% set deletion = {
        "events": events, "matches": found.matches | int, "samples": 0,
        "unknown_ids": [], "warnings": orphans.get("warnings", []), "returned": orphans.get("returned"), "refusal": none
    } %}

    {% if choice.labels and not orphans %}
        {% set samples = outstage.find_label_traces(run, name, choice.labels, events) %}
        {% do deletion.update(samples=outstage.count_rows(samples)) %}
        {% if not (deletion.matches or deletion.samples) %}
            {% do deletion.warnings.append(outstage.found("unknown_label", name)) %}
        {% endif %}
    {% elif choice.ids %}
        {% set unknown = outstage.store(
            run, "unknown_ids", "select event_id from " ~ ids ~ " as asked except select event_id from " ~ events
        ) %}
        {% do deletion.unknown_ids.extend(
            outstage.fetch("select event_id from " ~ unknown ~ " order by event_id").rows | map("first")
        ) %}
        {% do deletion.warnings.extend(outstage.check(
            ["select " ~ outstage.finding("unknown_ids", outstage.literal(name), item="event_id") ~ " from " ~ unknown]
        )) %}
    {% endif %}

    {% if found.matches and run.now <= found.last_write + outstage.delete_delay() %}
        {% set refusal = (
            "Nothing was deleted: a match was written at {}, and only events older than 90 minutes can be."
            ~ " Retry after {}."
        ) %}
        {% do deletion.update(
            refusal=refusal.format(
                outstage.time_text(found.last_write), outstage.time_text(found.last_write + outstage.delete_delay())
            )
        ) %}
        {% elif (deletion.matches or deletion.samples) and name in run.settings.datasets and not choice.orphaned %}
        {% set returning = outstage.attempt(
            run, outstage.find_returning_events, [run, run.settings.datasets[name], events, choice.labels]
        ) %}
        {% if returning.error %}
            {# The warning is recorded, and an error may quote a row of the view, with the label's value. #}
            {% set cause = (
                "To see why: outstage run " ~ name ~ " --full --dry-run" if choice.labels else returning.error
            ) %}
            {% do deletion.warnings.append(outstage.found("unreadable_view", name, error=cause)) %}
        {% else %} {% do deletion.warnings.extend(returning.result) %}
        {% endif %}
    {% endif %}
    {{ return(deletion) }}
{% endmacro %}

{% macro find_returning_events(run, dataset, events, labels) %}
    {% set starts = [outstage.lookback_start(run, dataset)] %}
    {% do starts.append(outstage.find_sweep_start(run, dataset)) if dataset.sweep %}
    {% set period = {"start": starts | min, "is_inquiry": true} %}
    {% set window = outstage.read_window(run, dataset, period) %}
    {% set identified = outstage.identify(run, dataset, window).identified %}
    {% set warnings = outstage.check([outstage.returning_events_warning(events, identified, dataset.name)]) %}
    {% if warnings or not labels %} {{ return(warnings) }} {% endif %}
    {{ return(outstage.find_returning_labels(run, dataset.name, window.rows, labels)) }}
{% endmacro %}

{# Carries out what find_deletion found in the same run. #}
{% macro delete_events(run, name, deletion, labels) %}
    {% set statements = outstage.remove_events(run, name, deletion.events) if deletion.matches else [] %}
    {% do statements.extend(outstage.remove_label_traces(run, name)) if labels %}
    {% if deletion.returned %}
        {% do statements.append(outstage.delete_listed(run.state.orphaned_events, deletion.returned, ["event_id"])) %}
    {% endif %}
    {% do outstage.transaction(statements) %}
{% endmacro %}

{# The statements that delete these events, wherever they are listed. #}
{% macro remove_events(run, name, events) %}
    {% set state = run.state %}
    {% set unanswered = outstage.unanswered_events(events, state.events, state.providers, state.ledger) %}
    {% set statements = [
        outstage.mark_changed(run, [name]),
        outstage.insert_select(state.ledger, outstage.state_columns("ledger"), unanswered),
    ] %}
    {% for table in [state.events, state.orphaned_events, state.waiting_orphans, state.rejected_events] %}
        {% do statements.append(
            outstage.delete_where(table, "event_id in (select event_id from " ~ events ~ " as leaving)")
        ) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{# Aggregates over events: the first_day and end_day of a period that holds them all. #}
{% macro event_days() -%}
    left({{ outstage.rfc3339("min(event_time)") }}, 10) as first_day,
    left({{ outstage.rfc3339(outstage.plus_seconds("max(event_time)", 86400)) }}, 10) as end_day
{%- endmacro %}
