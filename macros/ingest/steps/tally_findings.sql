{# A rule: what an ingestion's counts tell. `amounts` are those of the conflicting duplicates, as text. #}
{% macro tally_findings(tally, dataset_name, amounts) %}
    with tally as (select *, {{ outstage.literal(dataset_name) }} as dataset from {{ tally }} as outcome_groups)

    select
        {{ outstage.finding(
            "conflicting_duplicates", "dataset", count="sum(row_count)", amounts=outstage.literal(amounts or none)
        ) }}
    from tally
    where outcome = 'conflicting_duplicate'
    group by dataset

    union all

    select {{ outstage.finding("events_of_other_dataset", "dataset", count="row_count", other="stored_dataset") }}
    from tally
    where outcome = 'updated' and stored_dataset <> dataset

    union all

    select {{ outstage.finding("reused_ids", "dataset", count="other_rows") }}
    from tally
    where outcome = 'updated' and stored_dataset = dataset and other_rows >= 20

    union all

    select {{ outstage.finding("orphaned_events", "dataset", count="row_count") }}
    from tally
    where outcome = 'orphaned'

    union all

    select {{ outstage.finding("orphans_waiting", "dataset", count="row_count") }}
    from tally
    where outcome = 'orphan_waiting'
{% endmacro %}
