{# A rule: what a successful ingestion should tell its user. #}
{% macro ingestion_warnings(tally, dataset_name) %}
    with tally as (select *, {{ outstage.literal(dataset_name) }} as dataset from {{ tally }} as outcome_groups)

    select {{ outstage.finding("conflicting_duplicates", "dataset", count="sum(row_count)") }}
    from tally
    where outcome = 'conflicting_duplicate'
    group by dataset

    union all

    select {{ outstage.finding("events_of_other_dataset", "dataset", count="sum(row_count)", other="stored_dataset") }}
    from tally
    where outcome = 'updated' and stored_dataset <> dataset
    group by dataset, stored_dataset

    union all

    select {{ outstage.finding("orphaned_events", "dataset", count="row_count") }}
    from tally
    where outcome = 'orphaned'

    union all

    select {{ outstage.finding("orphans_waiting", "dataset", count="row_count") }}
    from tally
    where outcome = 'orphan_waiting'
{% endmacro %}
