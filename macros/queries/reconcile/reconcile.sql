{#
    Compares a period as an ingestion would, and writes nothing. Returns the `totals` and the `differences` of each day
    and metric type, and what would hold the backfill that mends them. With `labels`, only rows and events that have
    them all count.
#}
{% macro reconcile(run, dataset, start, end, labels, with_rows) %}
    {% set start = start or outstage.default_start(run, dataset) %}
    {% if end and end <= start %}
        {% do outstage.fail(
            "--to must be after " ~ outstage.time_text(start) ~ ", where the sweep starts. Give --from too."
        ) %}
    {% endif %}
    {% set period = {"start": start, "end": end, "is_inquiry": true, "is_sweep": true} %}
    {% set compared = outstage.compare(run, dataset, period) %}
    {% set sides = outstage.labelled_sides(run, dataset, compared, labels) %}
    {% set is_sending = dataset.deliver and target.name in dataset.deliver.targets %}
    {% set undelivered = (
        outstage.store(run, "undelivered", outstage.undelivered_of(run, dataset, sides.events))
        if is_sending
        else outstage.no_rows(outstage.difference_columns())
    ) %}
    {% set differences = outstage.store(run, "differences", outstage.differences(
        sides.changes, sides.fates, run.state.events, undelivered, dataset.name
    )) %}
    {% set counted = outstage.query(outstage.difference_counts(differences)) %}
    {% set duplicates %}
        (select valid_rows.*, reason from {{ sides.valid }} as valid_rows
        inner join {{ compared.duplicates }} as duplicates on valid_rows.row_position = duplicates.row_position)
    {% endset %}
    {% set view_start = outstage.find_view_start(run, compared.window) %}

    {% set holds = outstage.find_remaining_holds(run, dataset, compared, labels) if counted else [] %}
    {{ return({
        "start": start,
        "is_sending": true if is_sending else false,
        "view_start": view_start.first_time,
        "rows_before": view_start.row_count,
        "totals": outstage.query(
            outstage.daily_totals(sides.valid, duplicates, sides.skipped, sides.events, undelivered)
        ),
        "differences": counted,
        "holds": holds,
        "rows": outstage.fetch(outstage.listed_rows(differences, duplicates, sides.skipped)).rows if with_rows else [],
    }) }}
{% endmacro %}

{# What would still hold the backfill, once the orphans that are reported have been deleted. #}
{% macro find_remaining_holds(run, dataset, compared, labels) %}
    {% set deleted = outstage.deletable_orphans(run, compared.fates, labels) %}
    {% set fates = outstage.rows_where(
        compared.fates,
        "outcome <> 'orphan_aged_out' and " ~ outstage.is_absent("all_rows", deleted),
    ) %}
    {% set period = compared.window.period %}
    {% set backfill = dict(compared.window, period={"start": period.start, "end": period.end or run.now}) %}
    {% set findings = outstage.judge_ingestion(run, dataset, dict(compared, window=backfill, fates=fates)) %}
    {% set holds = outstage.problems_among(outstage.dataset_test_holds(run, dataset) + findings) %}
    {{ return(holds | rejectattr("code", "eq", "mass_deletion") | list) }}
{% endmacro %}

{% macro default_start(run, dataset) %}
    {% set first_gap = outstage.fetch("select min(gap_start) as first_time from {} as gaps where {}".format(
        run.state.gaps, outstage.matching({"dataset": dataset.name})
    )).rows[0][0] %}
    {{ return([outstage.find_sweep_start(run, dataset), first_gap] | select | min) }}
{% endmacro %}

{# The relations to compare, narrowed to `labels`. A changed row counts if either it or its event has them. #}
{% macro labelled_sides(run, dataset, compared, labels) %}
    {% set is_own = outstage.matching({"dataset": dataset.name}) %}
    {% set changes = compared.tally | map(attribute="outcome") | select("in", ["inserted", "updated"]) %}
    {% set sides = {
        "valid": compared.identified,
        "changes": outstage.rows_where(compared.outcomes, outstage.is_in("outcome", changes)),
        "skipped": outstage.rows_where(compared.window.rows, "skip_reason is not null"),
        "events": outstage.rows_where(run.state.events, is_own ~ " and " ~ outstage.in_period(compared.window.period)),
        "fates": compared.fates,
    } %}
    {% if not labels %} {{ return(sides) }} {% endif %}

    {% set has_labels = outstage.has_labels("labels", labels) %}
    {% set of_row = "set_id in (select set_id from {} as sets where {})".format(compared.sets, has_labels) %}
    {% set of_event = outstage.has_labelled_event(run, labels) %}
    {% set skipped_texts = outstage.nested("select raw_labels as labels from " ~ sides.skipped ~ " as skipped") %}
    {% set texts = outstage.find_labelled_texts(run, skipped_texts, labels) %}
    {{ return({
        "valid": outstage.rows_where(sides.valid, of_row),
        "changes": outstage.rows_where(sides.changes, of_row ~ " or " ~ of_event),
        "skipped": outstage.rows_where(sides.skipped, "raw_labels in (select raw_labels from " ~ texts ~ " as texts)"),
        "events": outstage.rows_where(sides.events, has_labels),
        "fates": outstage.rows_where(sides.fates, of_event),
    }) }}
{% endmacro %}

{% macro undelivered_of(run, dataset, events) %}
    {% set route = outstage.route_of(run, dataset.name) %}
    {% set runs = outstage.find_unsettled_runs(run, route).runs %}
    {{ return(outstage.undelivered_events(
        events,
        outstage.pending_of(run, route, runs),
        outstage.rows_where(run.state.rejected_events, outstage.matching({"destination": route.destination})),
        outstage.nested(outstage.deletes_of(run, route, outstage.nested(outstage.stale_of(run, route, runs)))),
    )) }}
{% endmacro %}
