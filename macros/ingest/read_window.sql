{#
    A period's `rows`, with what count_window tells of them. The preferred row of an EVENT_ID may lie outside the
    period, so where an ID straddles its edge the view is read again, with all the rows of that ID.
#}
{% macro read_window(run, dataset, view, period) %}
    {% set rows = outstage.read_rows(run, dataset, view, period, none) %}
    {% set straddling = outstage.straddling_ids(
        rows, run.state.events, dataset.name, period, dataset.orphans != "keep"
    ) if "event_id" in view.columns else none %}
    {% set window = outstage.count_window(run, dataset, view, period, rows, straddling) %}
    {% if not window.straddling_count %} {{ return(window) }} {% endif %}

    {% set rows = outstage.read_rows(run, dataset, view, period, outstage.store(run, "straddling_ids", straddling)) %}
    {{ return(outstage.count_window(run, dataset, view, period, rows, none)) }}
{% endmacro %}

{# Stores the rows, so that every later step sees the same ones in the same order. #}
{% macro read_rows(run, dataset, view, period, wanted_ids) %}
    {% set order = [] %}
    {% for term in outstage.sort_terms(dataset.order_by or "") %}
        {% do order.append([view.columns[term.column | lower].sql, term.order]) %}
    {% endfor %}
    {% set limit = none if period.end else dataset.max_rows + 1 %}
    {% set source = outstage.nested(outstage.period_rows(view.relation, view.columns, period, limit, wanted_ids)) %}
    {% set numbering = outstage.numbering(
        source, outstage.typed_view_columns(view.columns), order, must_sort=not limit
    ) %}
    {{ return(outstage.nested(numbering.read.format(outstage.store(run, "window_rows", numbering.write)))) }}
{% endmacro %}

{# `straddling` is a select of IDs to count, or none. #}
{% macro count_window(run, dataset, view, period, rows, straddling) %}
    {% set identity = {"account_id": run.settings.account_id, "warehouse_source": dataset.warehouse_source} %}
    {% set recorded = outstage.rows_where(run.state.datasets, outstage.matching({"dataset": dataset.name})) %}
    {% set found = outstage.query(outstage.window_counts(rows, recorded, identity, straddling))[0] %}
    {% if not period.end and found.row_count > dataset.max_rows %}
        {% set message = (
            "Dataset {0}: the window holds more than max_rows ({1:,}) rows, so nothing was changed."
            ~ " Raise max_rows, or read it in chunks: outstage backfill {0} --from {2} --to now"
        ) %}
        {% do outstage.fail(message.format(dataset.name, dataset.max_rows, period.start.date())) %}
    {% endif %}
    {{ return(dict(
        found,
        rows=rows,
        period=period,
        row_count=found.row_count | int,
        has_own_ids=found.own_id_count > 0,
        is_wide=found.wide_bytes > outstage.batch_bytes(),
        dimensions=outstage.dimension_columns() | select("in", view.columns) | list,
    )) }}
{% endmacro %}
