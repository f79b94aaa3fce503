{# A metrics view: its `columns` by lowercase name, and `described`, the same as a relation for the rules. #}
{% macro read_view(relation) %}
    {% set columns, rows = {}, [] %}
    {% for column in outstage.describe(relation) %}
        {% do columns.update({column.name | lower: column}) %}
        {% do rows.append([column.name | lower, column.data_type, column.kind]) %}
    {% endfor %}
    {% set described = outstage.given_rows(outstage.view_column_columns(), rows) %}
    {{ return({"relation": relation | string, "columns": columns, "described": described}) }}
{% endmacro %}

{% macro view_column_columns() %}
    {{ return({"column_name": "text", "data_type": "text", "kind": "text"}) }}
{% endmacro %}

{# All that stops a dataset before a row is read. #}
{% macro dataset_problems(run, dataset, view) %}
    {% set sort_columns = outstage.sort_terms(dataset.order_by or "") | map(attribute="column") | list %}
    {{ return(outstage.check({
        "identity": outstage.identity_problems(run.state.datasets, run.state.events, dataset, run.settings.account_id),
        "view": outstage.view_problems(
            view.described, outstage.given_values("column_name", sort_columns), view.relation
        ),
    })) }}
{% endmacro %}

{#
    A period's rows. The preferred row of an EVENT_ID may lie outside the period, so where an ID straddles its edge the
    view is read again, with all the rows of that ID.
#}
{% macro read_window(run, dataset, view, period) %}
    {% set window = outstage.read_rows(run, dataset, view, period, none) %}
    {% if "event_id" not in view.columns %} {{ return(window) }} {% endif %}
    {% set straddling = outstage.store(
        run,
        "straddling_ids",
        outstage.straddling_ids(window.rows, run.state.events, dataset.name, period, dataset.orphans != "keep"),
    ) %}
    {% if not outstage.has_rows(straddling) %} {{ return(window) }} {% endif %}
    {{ return(outstage.read_rows(run, dataset, view, period, straddling)) }}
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
    {% set rows = outstage.nested(numbering.read.format(outstage.store(run, "window_rows", numbering.write))) %}

    {% set counts = outstage.query(
        "select count(*) as row_count, count(own_id) as own_ids from " ~ rows ~ " as window_rows"
    )[0] %}
    {% if counts.row_count == limit %}
        {% set message = (
            "Dataset {0}: the window holds more than max_rows ({1:,}) rows, so nothing was changed."
            ~ " Raise max_rows, or read it in chunks: outstage backfill {0} --from {2} --to now"
        ) %}
        {% do outstage.fail(message.format(dataset.name, dataset.max_rows, period.start.date())) %}
    {% endif %}
    {{ return(
        {"rows": rows, "period": period, "row_count": counts.row_count | int, "has_own_ids": counts.own_ids > 0}
    ) }}
{% endmacro %}

{# The metrics_view test: the same rules on all of a view's rows, with no settings, state or work table. #}
{% macro check_metrics_model(relation) %}
    {% set view = outstage.read_view(relation) %}
    {% set findings = outstage.check(
        {"view": outstage.view_problems(view.described, outstage.given_values("column_name", []), view.relation)}
    ) %}
    {% if findings %} {{ return(findings) }} {% endif %}

    {% set rows = outstage.nested(
        "select 0 as row_position, " ~ outstage.typed_view_columns(view.columns) ~ " from " ~ view.relation
    ) %}
    {# The rows have no positions to name the sets by, so the sets are numbered instead. #}
    {% set raw = "raw_" ~ outstage.dimension_columns() | join(", raw_") %}
    {% set distinct_texts = outstage.dimension_texts(
        outstage.rows_where(outstage.nested(outstage.checked_rows(rows)), "skip_reason is null")
    ) %}
    {% set texts = outstage.nested(
        "select row_number() over (order by " ~ raw ~ ") as set_id, " ~ raw ~ " from (" ~ distinct_texts ~ ") as texts"
    ) %}
    {{ return(
        outstage.check({"dimension": outstage.dimension_problems(outstage.nested(outstage.dimension_sets(texts)))})
    ) }}
{% endmacro %}
