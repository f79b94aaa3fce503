{# How long after its last write an event is safe from deletion, here and in DataHub. #}
{% macro delete_delay() %} {{ return(modules.datetime.timedelta(minutes=90)) }} {% endmacro %}

{#
    Picks the events that a delete names, and returns what the user should know first. Changes nothing.
    `choice` has `ids`, a `period`, `orphaned` or `labels`.
#}
{% macro find_deletion(run, name, choice) %}
    {% set ids = outstage.load_rows(run, "asked_ids", {"event_id": "text"}, choice.ids | batch(1) | list) %}
    {% set listed = run.state.orphaned_events if choice.orphaned else ids %}
    {% if choice.orphaned %}
        {% set listed = outstage.rows_where(listed, outstage.matching({"dataset": name})) %}
    {% endif %}
    {% set chosen = (
        outstage.labelled_events(run.state.events, name, choice.labels)
        if choice.labels
        else outstage.chosen_events(run.state.events, listed, name, choice.period)
    ) %}
    {% set events = outstage.store(run, "chosen_events", chosen) %}
    {% set found = outstage.query("select count(*) as matches, max(ingested_at) as last_write from " ~ events)[0] %}
    {% set deletion = {
        "events": events, "matches": found.matches | int, "samples": 0,
        "unknown_ids": [], "warnings": [], "refusal": none
    } %}

    {% if choice.labels %}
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
        {% elif (deletion.matches or deletion.samples) and name in run.settings.datasets %}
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
    {% set view = outstage.read_view(outstage.origin_relation(dataset)) %}
    {% do outstage.fail_on(
        outstage.dataset_problems(run, dataset, view) | rejectattr("code", "eq", "identity_changed") | list,
        "Dataset " ~ dataset.name,
    ) %}
    {% set lookback = {"start": outstage.lookback_start(run, dataset), "end": modules.datetime.datetime.max} %}
    {% set window = outstage.read_window(run, dataset, view, lookback) %}
    {% set chunk = outstage.identify(run, dataset, window, window.rows) %}
    {% set warnings = outstage.check([outstage.returning_events_warning(events, chunk.identified, dataset.name)]) %}
    {% if warnings or not labels %} {{ return(warnings) }} {% endif %}
    {{ return(outstage.find_returning_labels(run, dataset.name, chunk.rows, labels)) }}
{% endmacro %}

{# Carries out what find_deletion found in the same run. #}
{% macro delete_events(run, name, events, labels) %}
    {% set state = run.state %}
    {% set statements = [outstage.mark_changed(run, [name])] if outstage.has_rows(events) else [] %}
    {% if labels %} {% do statements.extend(outstage.remove_label_traces(run, name)) %} {% endif %}
    {% for table in [state.events, state.orphaned_events, state.waiting_orphans, state.rejected_events] %}
        {% do statements.append(outstage.delete_where(table, "event_id in (select event_id from " ~ events ~ ")")) %}
    {% endfor %}
    {% do outstage.transaction(statements) %}
{% endmacro %}

{# Aggregates over events: the first_day and end_day of a period that holds them all. #}
{% macro event_days() -%}
    left({{ outstage.rfc3339("min(event_time)") }}, 10) as first_day,
    left({{ outstage.rfc3339(outstage.plus_seconds("max(event_time)", 86400)) }}, 10) as end_day
{%- endmacro %}
