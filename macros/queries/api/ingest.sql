{# When the dataset's last successful ingestion started, and its gaps. Runs dated after now are ignored. #}
{% macro api_coverage(run, name) %}
    {% set rows = outstage.query(
        outstage.dataset_coverage(run.state.windows, run.state.gaps, name, run.now, outstage.retention_start(run))
    ) %}
    {% set gaps = [] %}
    {% for row in rows | selectattr("gap_start") | sort(attribute="gap_start") %}
        {% do gaps.append({"gap_start": row.gap_start, "gap_end": row.gap_end}) %}
    {% endfor %}
    {{ return({"last_success": rows[0].last_success, "has_expired_windows": rows[0].has_expired, "gaps": gaps}) }}
{% endmacro %}

{% macro api_ingest(run, name, period) %}
    {{ return(outstage.ingest(run, run.settings.datasets[name], period)) }}
{% endmacro %}

{% macro api_reconcile(run, name, start, end, labels, with_rows) %}
    {{ return(outstage.reconcile(run, run.settings.datasets[name], start, end, labels, with_rows)) }}
{% endmacro %}

{# None if the dataset is neither in the settings nor in the state. #}
{% macro api_find_deletion(run, name, ids, period, orphaned, labels) %}
    {% set of_dataset = outstage.matching({"dataset": name}) %}
    {% if not (
        name in run.settings.datasets
        or outstage.has_rows(run.state.datasets, of_dataset)
        or outstage.has_rows(run.state.skipped_rows, of_dataset)
    ) %}
        {{ return(none) }}
    {% endif %}
    {{ return(
        outstage.find_deletion(run, name, {"ids": ids, "period": period, "orphaned": orphaned, "labels": labels})
    ) }}
{% endmacro %}

{% macro api_delete_events(run, name, deletion, labels) %}
    {% do outstage.delete_events(run, name, deletion, labels) %}
{% endmacro %}
