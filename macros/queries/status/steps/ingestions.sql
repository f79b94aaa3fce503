{#
    The counts of a dataset's ingestions, sweeps and backfills. Parts sort by name, so the ingestion is the first, and
    of the next two only a sweep has counts of rows.
#}
{% macro ingestions(summaries, dataset_name) %}
    {% for place in range(3) %}
        {% set part = "[" ~ place ~ "]." %}
        select
            run_id,
            start_at,
            {% for outcome in outstage.counted_outcomes() %}
                {{ outstage.json_integer("files", part ~ "rows_" ~ outcome) }} as rows_{{ outcome }},
            {% endfor %}
            {% for reason in outstage.skip_reasons() + outstage.duplicate_reasons() %}
                coalesce({{ outstage.json_integer("files", part ~ "skip_reasons." ~ reason) }}, 0) as {{ reason }},
            {% endfor %}
            export_id <> {{ outstage.literal(dataset_name) }} as is_backfill
        from {{ summaries }} as summaries
        where
            {{ outstage.is_in("export_id", [dataset_name, dataset_name ~ ":backfill"]) }}
            {% if place %} and {{ outstage.json_integer("files", part ~ "rows_read") }} is not null {% endif %}
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro counted_outcomes() %} {{ return(["inserted", "updated", "unchanged", "skipped", "duplicate"]) }} {% endmacro %}
