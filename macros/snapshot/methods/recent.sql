{#
    Reads and checks the stage rows that an incremental load looks at, as read_incoming does. Adds `rivals`, the rows
    of the snapshot to compare them with, and is_empty if it is sure that they change nothing.

    recent_rows decides which rows those are, by a join that lets no engine skip data. So the stage is first read from
    a literal time. The check then asks whether a row before that time counts too, as a new client's or a faulty one
    does, which reads only the client, time and key columns. If one does, the stage is read again without the bound.
#}
{% macro read_recent(run, load, snapshot) %}
    {% set layout = load.layout %}
    {% set start = outstage.read_start(load) %}
    {% if start %}
        {% set is_recent = layout.controls.x__timestamp.sql ~ " >= " ~ outstage.literal(start) %}
        {% set rows = outstage.store(run, "incoming_rows", outstage.counted_rows(run, load, is_recent)) %}
        {# Without a key a row can only equal one of its own time. The day allows for the session's zone. #}
        {% set rivals = snapshot if layout.load_mode == "upsert" else outstage.rows_where(
            snapshot, "x__timestamp >= " ~ outstage.literal(start - modules.datetime.timedelta(days=1))
        ) %}
        {% set keys_only = dict(load, layout=dict(layout, fields=layout.key_fields)) %}
        {% set incoming = outstage.check_incoming(run, load, rows, {
            "earlier": outstage.nested(outstage.counted_rows(run, keys_only, "not coalesce(" ~ is_recent ~ ", false)")),
            "changes": outstage.nested(
                outstage.possible_changes(rows, rivals, layout, load.watermarks.last_watermark, run.now)
            ),
        }) %}
        {% if "earlier" not in incoming.answers %}
            {{ return(dict(incoming, rivals=rivals, is_empty="changes" not in incoming.answers)) }}
        {% endif %}
    {% endif %}

    {% set recent = outstage.counted_rows(run, load) %}
    {# Who owns a key must not depend on whose watermark has moved on, so all its stage rows are read. #}
    {% set select = (
        outstage.rows_of_keys(outstage.staged_rows(load), outstage.nested(recent), layout)
        if layout.has_global_keys
        else recent
    ) %}
    {{ return(dict(outstage.read_incoming(run, load, select), rivals=snapshot)) }}
{% endmacro %}

{# The time from which the client that is furthest behind is read, or none if there is no such bound. #}
{% macro read_start(load) %}
    {% if load.is_full or load.needs_recheck or load.has_global_keys or not load.watermarks %}
        {{ return(none) }}
    {% endif %}
    {# A zoned column is compared in the session's zone. A long overlap is cut to what every time type can hold. #}
    {% set margin = 1440 if load.layout.controls.x__timestamp.kind == "zoned_timestamp" else 0 %}
    {% set minutes = [load.settings.overlap_minutes + margin, 100 * 365 * 1440] | min %}
    {{ return(load.watermarks.first_watermark - modules.datetime.timedelta(minutes=minutes)) }}
{% endmacro %}

{# recent_rows, of the stage rows that meet `condition`. #}
{% macro counted_rows(run, load, condition=none) %}
    {% set slices = outstage.slices_of(run, load) %}
    {% set watermarks = outstage.rows_where(slices, "false") if load.is_full or load.needs_recheck else slices %}
    {{ return(outstage.recent_rows(
        outstage.staged_rows(load, condition), watermarks, load.layout, load.settings.overlap_minutes, run.now
    )) }}
{% endmacro %}
