{# Rows counted by outcome or skip reason, and the orphans by theirs. #}
{% macro outcome_tally(outcomes, checked_rows, orphans) %}
    select
        outcome, stored_dataset, count(*) as row_count, sum(byte_count) as byte_count, min(stored_time) as oldest_stored
    from {{ outcomes }} as outcomes
    group by outcome, stored_dataset
    union all
    select skip_reason, null, count(*), null, null
    from {{ checked_rows }} as checked_rows
    where skip_reason is not null
    group by skip_reason
    union all
    select outcome, null, count(*), null, null
    from {{ orphans }} as orphans
    group by outcome
{% endmacro %}
