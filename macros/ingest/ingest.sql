{#
    Reads a period of a dataset's view and upserts its events, in one transaction. Returns the summary's `part`, which
    has a message if the run is held, and the period of the `sweep` that is due next, or none. A dry run also returns
    its `changes`, a relation.

    A period has a `start`. With an `end` it is a backfill, of any number of rows, and may be the one that `is_sweep`.
    Without, it is a window, which `is_full` if it is the whole lookback. See also in_period and due_sweep.
#}
{% macro ingest(run, dataset, period) %}
    {% set name = dataset.name ~ ("/sweep" if period.is_sweep else "") %}
    {% set findings = [] if period.is_sweep else outstage.dataset_test_holds(run, dataset) %}
    {% if outstage.problems_among(findings) %}
        {{ return(outstage.held_ingestion(name, dataset, findings)) }}
    {% endif %}

    {% set compared = outstage.compare(run, dataset, outstage.with_waiting_times(run, dataset, period)) %}
    {% do findings.extend(outstage.judge_ingestion(run, dataset, compared)) %}
    {% if outstage.problems_among(findings) %}
        {{ return(outstage.held_ingestion(name, dataset, findings)) }}
    {% endif %}

    {% set window = compared.window %}
    {% set coverage = outstage.coverage_of(run, dataset, window.record) %}
    {% set sweep = none if period.end else outstage.due_sweep(run, dataset, period, coverage) %}
    {% if not (period.end or coverage.covered_from) %}
        {% do findings.extend(outstage.find_older_rows(run, dataset, window)) %}
    {% endif %}
    {% set changes = outstage.keep_changes(run, compared) if run.dry_run else none %}
    {% if not run.dry_run %}
        {% do outstage.upsert(
            run, dataset, compared, outstage.next_coverage(run, dataset, compared, coverage, sweep)
        ) %}
    {% endif %}
    {% if window.record.has_removed_datasets and not period.is_sweep %}
        {% do findings.extend(outstage.check(
            [outstage.removed_datasets(run.state.datasets, run.state.events, run.settings.datasets | list)]
        )) %}
    {% endif %}
    {% set part = outstage.ingestion_part(name, dataset, window, compared.tally) %}
    {{ return({"part": outstage.warned(part, findings), "sweep": sweep, "changes": changes}) }}
{% endmacro %}

{# What a dry run would write and delete, in a table that its sweep does not replace. #}
{% macro keep_changes(run, compared) %}
    {% set changes %}
        select event_id, outcome from {{ compared.outcomes }} as outcomes where outcome in ('inserted', 'updated')
        union all
        select event_id, outcome from {{ compared.fates }} as fates where outcome = 'orphan_deleted'
    {% endset %}
    {{ return(outstage.store(run, "sweep_changes" if compared.window.period.is_sweep else "changes", changes)) }}
{% endmacro %}
