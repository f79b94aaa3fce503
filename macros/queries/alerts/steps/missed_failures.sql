{#
    Each export's last few failed runs from `first_run_id` on, such as a killed run's. An ID with a colon is a
    backfill's or the like, whose failure its user has seen.
#}
{% macro missed_failures(summaries, first_run_id) %}
    select run_id
    from
        (
            select run_id, row_number() over (partition by export_id order by run_id desc) as recency
            from {{ summaries }} as summaries
            where run_id >= {{ outstage.literal(first_run_id) }} and status = 'Fail' and export_id not like '%:%'
        ) as failures
    where recency <= 5
{% endmacro %}
