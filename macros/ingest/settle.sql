{#
    The statements that commit with the summary row of a successful ingestion or backfill. `ingested` has the
    `dataset`, the `window_start` if the read moves the window, and the `gaps` if they changed.
#}
{% macro settle_ingestion(run, export_id, ingested) %}
    {% set dataset, state = ingested.dataset, run.state %}
    {% set of_dataset = outstage.matching({"dataset": dataset}) %}
    {% set statements = [outstage.mark_changed(run, [dataset], false)] if export_id == dataset else [] %}
    {% if ingested.window_start %}
        {% set window = {
            "dataset": dataset, "run_id": run.id, "started_at": run.now, "window_start": ingested.window_start
        } %}
        {% do statements.append(outstage.delete_where(
            state.windows, of_dataset ~ " and started_at < " ~ outstage.literal(outstage.retention_start(run))
        )) %}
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
