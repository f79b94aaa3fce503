{# A rule: what a successful ingestion should tell its user. #}
{% macro ingestion_warnings(tally, dataset_name) %}
    with tally as (select *, {{ outstage.literal(dataset_name) }} as dataset from {{ tally }} as outcome_groups)

    select
        'conflicting_duplicates' as code,
        dataset as subject,
        {{ outstage.say(
            "Dropped {rows}: the same ID as an earlier row, with other content."
            ~ " A dimension may be missing from the view; see outstage_skipped_rows.",
            rows=outstage.counted("sum(row_count)", "conflicting duplicate"),
        ) }} as message
    from tally
    where outcome = 'conflicting_duplicate'
    group by dataset

    union all

    select
        'events_of_other_dataset',
        dataset,
        {{ outstage.say(
            "Replaced {events} of the dataset {stored_dataset}."
            ~ " An EVENT_ID is unique across datasets, so give each its own prefix.",
            events=outstage.counted("sum(row_count)", "event"),
        ) }}
    from tally
    where outcome = 'updated' and stored_dataset <> dataset
    group by dataset, stored_dataset

    union all

    select
        'orphaned_events',
        dataset,
        {{ outstage.say(
            "The view no longer has the rows of {events}, so a corrected label counts twice. They are listed in"
            ~ " outstage_orphaned_events. To remove them: outstage delete {dataset} --orphaned",
            events=outstage.counted("row_count", "stored event"),
        ) }}
    from tally
    where outcome = 'orphaned'

    union all

    select
        'orphans_waiting',
        dataset,
        {{ outstage.say(
            "The view no longer has the rows of {events}, which a run deletes once their 90 minutes have passed.",
            events=outstage.counted("row_count", "stored event"),
        ) }}
    from tally
    where outcome = 'orphan_waiting'
{% endmacro %}
