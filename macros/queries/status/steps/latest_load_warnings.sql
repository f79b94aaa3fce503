{#
    The warnings of a segment's last run, or of a plain dbt build whose results have replaced it. Each row holds JSON
    arrays.
#}
{% macro latest_load_warnings(load_results, summaries, segment_name, run_id) %}
    select distinct table_name, warnings, warning_codes
    from {{ load_results }} as results
    where
        segment = {{ outstage.literal(segment_name) }}
        and warnings <> '[]'
        and run_id not in (
            select run_id from {{ summaries }} as summaries where run_id is distinct from {{ outstage.literal(run_id) }}
        )
    order by table_name, warnings
{% endmacro %}
