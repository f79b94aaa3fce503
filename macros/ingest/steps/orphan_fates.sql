{#
    Under `orphans: delete`, the `outcome` of each orphan:
    orphaned        it stays: its row is only skipped, or it lies outside the period's bounds and was not waiting
    orphan_waiting  it was written after `latest_due`, and a later run deletes it
    orphan_deleted  it goes now
    `is_new` says that no earlier run has decided to delete it.
#}
{% macro orphan_fates(orphans, skipped_events, waiting_orphans, period, latest_due) %}
    with waiting as (select distinct event_id from {{ waiting_orphans }} as waiting_orphans)

    select
        orphans.dataset,
        orphans.event_id,
        orphans.event_time,
        case
            when skipped.event_id is not null
            then 'orphaned'
            when waiting.event_id is null and not ({{ outstage.in_bounds(period, "orphans.event_time") }})
            then 'orphaned'
            when orphans.ingested_at < {{ outstage.literal(latest_due) }}
            then 'orphan_deleted'
            else 'orphan_waiting'
        end as outcome,
        waiting.event_id is null as is_new
    from {{ orphans }} as orphans
    left join {{ skipped_events }} as skipped on orphans.event_id = skipped.event_id
    left join waiting on orphans.event_id = waiting.event_id
{% endmacro %}
