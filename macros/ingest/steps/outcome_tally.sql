{# Rows counted by outcome or skip reason, duplicates also by metric type and with their amount, and the orphans. #}
{% macro outcome_tally(outcomes, checked_rows, orphans) %}
    {% set is_duplicate = outstage.is_in("outcome", outstage.duplicate_reasons()) %}
    select
        outcome,
        stored_dataset,
        case when {{ is_duplicate }} then metric_type end as metric_type,
        count(*) as row_count,
        sum(byte_count) as byte_count,
        min(stored_time) as oldest_stored,
        count(case when is_other_row then 1 end) as other_rows,
        sum({{ outstage.typed("case when " ~ is_duplicate ~ " then metric_value end", "double") }}) as amount
    from {{ outcomes }} as outcomes
    group by 1, 2, 3
    union all
    select skip_reason, null, null, count(*), null, null, null, null
    from {{ checked_rows }} as checked_rows
    where skip_reason is not null
    group by skip_reason
    union all
    select 'orphan', null, null, count(*), null, null, null, null
    from {{ orphans }} as orphans
{% endmacro %}
