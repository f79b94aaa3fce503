{#
    The runs whose events and a destination's `replies` may differ, found without reading an event ID.

    A run's events only dwindle once it has ended. So if they all had a reply, equal counts prove that nothing is
    pending or stale, and each surplus reply is stale. They all had one if the dataset's last reply came in a run that
    succeeded, and none has failed since. Otherwise a deleted event could hide an unsent one, and no count is trusted.
#}
{% macro unsettled_runs(events, replies, summaries, unfinished_runs) %}
    with
        answered as (
            select dataset, event_run_id as run_id, count(*) as reply_count, max(replied_at) as replied_at
            from {{ replies }} as replies
            group by 1, 2
        ),

        attempts as (
            select split_part(export_id, ':', 1) as dataset, run_id, start_at, status
            from {{ summaries }} as summaries
            where split_part(export_id, ':', 2) in ('', 'resend')
        ),

        last_replies as (select dataset, max(replied_at) as replied_at from answered group by dataset),

        -- Under a frozen clock several runs share a start, and the first of them must have followed every failure.
        caught_up as (
            select attempts.dataset
            from attempts
            inner join last_replies on attempts.dataset = last_replies.dataset
            where
                attempts.dataset
                not in (select split_part(export_id, ':', 1) from {{ unfinished_runs }} as unfinished_runs)
            group by attempts.dataset
            having
                min(case when attempts.start_at = last_replies.replied_at then attempts.run_id end)
                > coalesce(max(case when attempts.status <> 'Success' then attempts.run_id end), '')
        ),

        sides as (
            select dataset, run_id, count(*) as event_count, 0 as reply_count
            from {{ events }} as events
            group by 1, 2
            union all
            select dataset, run_id, 0, reply_count
            from answered
        ),

        runs as (
            select
                sides.dataset,
                sides.run_id,
                sum(event_count) as event_count,
                sum(reply_count) as reply_count,
                sum(reply_count) = 0
                or (count(caught_up.dataset) > 0 and sum(reply_count) >= sum(event_count)) as is_trusted
            from sides
            left join caught_up on sides.dataset = caught_up.dataset
            group by 1, 2
        )

    select
        dataset,
        run_id,
        event_count > 0 and (reply_count = 0 or not is_trusted) as may_be_pending,
        reply_count > event_count or not is_trusted as may_be_stale,
        cast(case when is_trusted then greatest(reply_count - event_count, 0) end as bigint) as stale_count
    from runs
    where event_count <> reply_count or not is_trusted
{% endmacro %}
