{# The counts of a dataset's ingestions and backfills. Parts sort by name, so the ingestion is the first. #}
{% macro ingestions(summaries, dataset_name) %}
    select
        run_id,
        start_at,
        {% for outcome in outstage.counted_outcomes() %}
            {{ outstage.json_integer("files", "[0].rows_" ~ outcome) }} as rows_{{ outcome }},
        {% endfor %}
        {% for reason in outstage.skip_reasons() + outstage.duplicate_reasons() %}
            coalesce({{ outstage.json_integer("files", "[0].skip_reasons." ~ reason) }}, 0) as {{ reason }},
        {% endfor %}
        export_id <> {{ outstage.literal(dataset_name) }} as is_backfill
    from {{ summaries }} as summaries
    where {{ outstage.is_in("export_id", [dataset_name, dataset_name ~ ":backfill"]) }}
{% endmacro %}

{% macro counted_outcomes() %} {{ return(["inserted", "updated", "unchanged", "skipped", "duplicate"]) }} {% endmacro %}
