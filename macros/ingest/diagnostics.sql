{% macro skip_reasons() %}
    {{ return(["null_event_time", "null_metric_type", "null_metric_value", "non_finite_value", "event_id_too_long"]) }}
{% endmacro %}

{% macro duplicate_reasons() %} {{ return(["duplicate", "conflicting_duplicate"]) }} {% endmacro %}

{# Keeps 1,000 rows for each run and reason, of which a backfill's earlier chunks may have used some. #}
{% macro write_samples(run, dataset, checked, duplicates, tally, earlier_tally) %}
    {% set table = run.state.skipped_rows %}
    {% set statements = [
        outstage.delete_where(table, "recorded_at < " ~ outstage.literal(outstage.retention_start(run)))
    ] %}
    {% set allowances = {} %}
    {% for reason in tally | map(attribute="outcome") | select(
        "in", outstage.skip_reasons() + outstage.duplicate_reasons()
    ) %}
        {% do allowances.update({reason: 1000 - outstage.tallied(earlier_tally, [reason])}) %}
    {% endfor %}
    {% if allowances %}
        {% set samples = outstage.store(
            run, "skipped_samples", outstage.skipped_samples(checked, duplicates, allowances)
        ) %}
        {% set stamped %}
            select
                *,
                {{ outstage.literal(run.id) }} as run_id,
                {{ outstage.literal(dataset.name) }} as dataset,
                {{ outstage.literal(run.now) }} as recorded_at
            from {{ samples }}
        {% endset %}
        {% do statements.append(outstage.insert_select(table, outstage.state_columns("skipped_rows"), stamped)) %}
    {% endif %}
    {{ return(statements) }}
{% endmacro %}
