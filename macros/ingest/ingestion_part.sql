{# A tally is the rows of outcome_tally, for one chunk or many. #}
{% macro tallied(tally, outcomes, measure="row_count") %}
    {{ return(tally | selectattr("outcome", "in", outcomes) | sum(attribute=measure) | int) }}
{% endmacro %}

{% macro tally_columns() %}
    {{ return({"outcome": "text", "stored_dataset": "text", "row_count": "integer"}) }}
{% endmacro %}

{% macro find_ingestion_warnings(run, dataset, tally) %}
    {% set rows = [] %}
    {% for group in tally %}
        {% do rows.append([group.outcome, group.stored_dataset, group.row_count | int]) %}
    {% endfor %}
    {{ return(outstage.check([
        outstage.ingestion_warnings(outstage.given_rows(outstage.tally_columns(), rows), dataset.name),
        outstage.removed_datasets(run.state.datasets, run.state.events, run.settings.datasets | list),
    ])) }}
{% endmacro %}

{% macro ingestion_part(dataset, window, tally, warnings) %}
    {% set part = dict(
        outstage.new_part(dataset.name),
        **outstage.ingestion_counts(window.period, window.row_count, tally),
    ) %}
    {% if dataset.orphans == "delete" %}
        {% do part.update(events_deleted=outstage.tallied(tally, ["orphan_deleted"])) %}
    {% endif %}
    {# A build, backfill or delete since the last summary is a change too. #}
    {% if window.has_unreported_change and not window.period.end %} {% do part.update(updated=true) %} {% endif %}
    {{ return(outstage.warned(part, warnings)) }}
{% endmacro %}

{% macro ingestion_counts(period, rows_read, tally) %}
    {% set reasons = {} %}
    {% for reason in (
        outstage.skip_reasons() + outstage.duplicate_reasons()
    ) | select("in", tally | map(attribute="outcome") | list) %}
        {% do reasons.update({reason: outstage.tallied(tally, [reason])}) %}
    {% endfor %}
    {{ return({
        "updated": outstage.tallied(tally, ["inserted", "updated", "orphan_deleted"]) > 0,
        "file_size_bytes": outstage.tallied(tally, ["inserted", "updated"], "byte_count"),
        "window_start": outstage.time_text(period.start),
        "rows_read": rows_read,
        "rows_inserted": outstage.tallied(tally, ["inserted"]),
        "rows_updated": outstage.tallied(tally, ["updated"]),
        "rows_unchanged": outstage.tallied(tally, ["unchanged"]),
        "rows_skipped": outstage.tallied(tally, outstage.skip_reasons()),
        "rows_duplicate": outstage.tallied(tally, outstage.duplicate_reasons()),
        "skip_reasons": reasons,
        "events_orphaned": outstage.tallied(tally, ["orphaned", "orphan_waiting"]),
    }) }}
{% endmacro %}
