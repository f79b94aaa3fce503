{#
    The statements that commit with the summary row of a successful ingestion or backfill. `ingested` has the
    `dataset`, the `window_start` if the read moves the window, and the `gaps` if they changed. Its `has_change` and
    `has_expired_windows` spare the statements that would find no row.
#}
{% macro settle_ingestion(run, export_id, ingested) %}
    {% set dataset, state = ingested.dataset, run.state %}
    {% set of_dataset = outstage.matching({"dataset": dataset}) %}
    {% set is_reported = export_id == dataset and ingested.has_change %}
    {% set statements = [outstage.mark_changed(run, [dataset], false)] if is_reported else [] %}
    {% if ingested.window_start %}
        {% set window = {
            "dataset": dataset, "run_id": run.id, "started_at": run.now, "window_start": ingested.window_start
        } %}
        {% if ingested.has_expired_windows %}
            {% do statements.append(outstage.delete_where(
                state.windows, of_dataset ~ " and started_at < " ~ outstage.literal(outstage.retention_start(run))
            )) %}
        {% endif %}
        {% do statements.append(outstage.insert_values(state.windows, [window])) %}
    {% endif %}
    {% if ingested.gaps is not none %}
        {% do statements.append(outstage.delete_where(state.gaps, of_dataset)) %}
        {% for gap_start, gap_end in ingested.gaps %}
            {% do statements.append(
                outstage.insert_values(state.gaps, [{"dataset": dataset, "gap_start": gap_start, "gap_end": gap_end}])
            ) %}
        {% endfor %}
    {% endif %}
    {{ return(statements) }}
{% endmacro %}
