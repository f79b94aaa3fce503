{#
    Each export's last few failed runs from `first_run_id` on, such as a killed run's. An ID with a colon is a
    backfill's or the like, whose failure its user has seen.
#}
{% macro missed_failures(summaries, first_run_id) %}
    select run_id
    from {{ summaries }} as summaries
    where run_id >= {{ outstage.literal(first_run_id) }} and status = 'Fail' and not contains(export_id, ':')
    qualify row_number() over (partition by export_id order by run_id desc) <= 5
{% endmacro %}
