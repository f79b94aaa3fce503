{#
    Under `orphans: delete`, the `outcome` of each orphan in the period, and of those outside it that an earlier run
    left waiting:
    orphaned        it stays, since its row is only skipped
    orphan_waiting  it was written after `latest_due`, and a later run deletes it
    orphan_deleted  it goes now
    `is_new` says that no earlier run has decided to delete it.
#}
{% macro orphan_fates(orphans, skipped_events, waiting_orphans, events, read_ids, period, latest_due) %}
    with
        waiting as (select distinct dataset, event_id from {{ waiting_orphans }} as waiting_orphans),

        candidates as (
            select dataset, event_id, event_time, ingested_at
            from {{ orphans }} as orphans
            union all
            select stored.dataset, stored.event_id, stored.event_time, stored.ingested_at
            from {{ events }} as stored
            inner join waiting on {{ outstage.agreeing("stored", "waiting", ["dataset", "event_id"]) }}
            left join {{ read_ids }} as read_ids on stored.event_id = read_ids.event_id
            where not ({{ outstage.in_period(period, "stored.event_time") }}) and read_ids.event_id is null
        )

    select
        candidates.dataset,
        candidates.event_id,
        candidates.event_time,
        case
            when skipped.event_id is not null
            then 'orphaned'
            when candidates.ingested_at < {{ outstage.literal(latest_due) }}
            then 'orphan_deleted'
            else 'orphan_waiting'
        end as outcome,
        waiting.event_id is null as is_new
    from candidates
    left join {{ skipped_events }} as skipped on candidates.event_id = skipped.event_id
    left join waiting on candidates.event_id = waiting.event_id
{% endmacro %}
