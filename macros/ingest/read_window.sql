{#
    A period's `rows`, with what count_window tells of them. The preferred row of an EVENT_ID may lie outside the
    period, so where an ID straddles its edge the view is read again, with all the rows of that ID.
#}
{% macro read_window(run, dataset, period) %}
    {% set view = outstage.read_view(outstage.origin_relation(dataset)) %}
    {% if not outstage.has_sound_columns(run, dataset, view) %}
        {% do outstage.vet_dataset(run, dataset, view) %}
    {% endif %}
    {% set rows = outstage.read_rows(run, dataset, view, period, none) %}
    {% set straddling = outstage.straddling_ids(
        rows, run.state.events, dataset.name, period, dataset.orphans != "keep" or period.is_inquiry
    ) if "event_id" in view.columns else none %}
    {% set window = outstage.count_window(run, dataset, view, period, rows, straddling) %}
    {% if not window.straddling_count %} {{ return(window) }} {% endif %}

    {% set rows = outstage.read_rows(run, dataset, view, period, outstage.store(run, "straddling_ids", straddling)) %}
    {{ return(outstage.count_window(run, dataset, view, period, rows, none)) }}
{% endmacro %}

{# A period that `is_inquiry` is read for a question, and nothing of it is written. #}
{% macro row_limit(dataset, period) %}
    {{ return(none if period.end or period.is_inquiry else dataset.max_rows) }}
{% endmacro %}

{# Stores the rows with their skip_reason and ranks, so that every later step sees the same ones in the same order. #}
{% macro read_rows(run, dataset, view, period, wanted_ids) %}
    {% set limit, numbering = outstage.row_limit(dataset, period), outstage.numbering() %}
    {% set source = outstage.period_rows(view.relation, view.columns, period, limit and limit + 1, wanted_ids) %}
    {% set typed %}
        select
            {{ outstage.typed_view_columns(view.columns) }}
            {% for name, term in outstage.ranks_of(dataset).items() %}
                , {{ outstage.comparable(view.columns[term.column | lower], "source_rows") }} as {{ name }}
            {% endfor %}
            {{ numbering.column }}
        from ({{ source }}) as source_rows
    {% endset %}
    {% set table = outstage.work_table(run, "window_rows") %}
    {% do outstage.in_plain_session(
        run, outstage.send, outstage.create_work_table(table, outstage.checked_rows(outstage.nested(typed)))
    ) %}
    {{ return(outstage.nested(numbering.read.format(table))) }}
{% endmacro %}

{# The terms of a dataset's order_by, by the name under which its rows carry each. #}
{% macro ranks_of(dataset) %}
    {% set ranks = {} %}
    {% for term in outstage.sort_terms(dataset.order_by or "") %}
        {% do ranks.update({"rank_" ~ loop.index: term}) %}
    {% endfor %}
    {{ return(ranks) }}
{% endmacro %}

{# Calls a macro with SQL that reads the view. The view may turn a time into text, which then is part of an ID. #}
{% macro in_plain_session(run, action, sql) %}
    {% set session = outstage.plain_session() %}
    {% set read = outstage.attempt(run, action, [(session.begin + [sql]) | join(";\n")]) %}
    {% do outstage.send_each(session.end) %}
    {{ outstage.fail(read.error) if read.error else return(read.result) }}
{% endmacro %}

{# The `first_time` of the whole view, and the `row_count` of its rows before the window's period. #}
{% macro find_view_start(run, window) %}
    {% set select = outstage.view_start(window.view.relation, window.view.columns.event_time, window.period.start) %}
    {{ return(outstage.in_plain_session(run, outstage.query, select)[0]) }}
{% endmacro %}

{% macro record_of(run, dataset) %}
    {% set identity = {"account_id": run.settings.account_id, "warehouse_source": dataset.warehouse_source} %}
    {{ return(outstage.dataset_record(
        run.state.datasets, run.state.sweeps, dataset.name, identity, run.settings.datasets | list
    )) }}
{% endmacro %}

{# `straddling` is a select of IDs to count, or none. #}
{% macro count_window(run, dataset, view, period, rows, straddling) %}
    {% set record = outstage.nested(outstage.record_of(run, dataset)) %}
    {% set found = outstage.query(outstage.window_counts(rows, record, straddling))[0] %}
    {% if found.row_count > (outstage.row_limit(dataset, period) or found.row_count) %}
        {% set message = (
            "Dataset {0}: the window holds more than max_rows ({1}) rows, so nothing was changed."
            ~ " Raise max_rows, or read it once without a limit: outstage backfill {0} --from {2} --to now"
        ) %}
        {% do outstage.fail(
            message.format(dataset.name, outstage.number_text(dataset.max_rows), period.start.date())
        ) %}
    {% endif %}
    {{ return({
        "view": view,
        "period": period,
        "rows": rows,
        "record": found,
        "row_count": found.row_count | int,
        "straddling_count": found.straddling_count,
        "has_own_ids": found.own_id_count > 0,
        "is_wide": found.wide_bytes > outstage.batch_bytes(),
        "dimensions": outstage.dimension_columns() | select("in", view.columns) | list,
    }) }}
{% endmacro %}
