{#
    The events of removed datasets that a row repeats under another ID, in its time, type and dimensions. Those whose
    row is being added are displaced.

    Two datasets may share all that, so a rename shows by half of the rows having their events' values too. If they do
    not, the events are left out, or in a period that `may_be_unread` are `doubtful`.
#}
{% macro renamed_events(removed_events, outcomes, sets, may_be_unread) %}
    {% set content = ["event_time", "metric_type", "dimensions_hash"] %}
    with
        kept_rows as (
            select outcomes.*, sets.dimensions_hash
            from {{ outcomes }} as outcomes
            inner join {{ sets }} as sets on outcomes.set_id = sets.set_id
            where outcome in ('inserted', 'updated', 'unchanged')
        ),

        candidates as (
            select *
            from {{ removed_events }} as removed_events
            where
                event_time in (select event_time from kept_rows)
                and {{ outstage.is_absent("removed_events", "kept_rows") }}
        ),

        hashed as (
            select candidates.dataset, candidates.event_id, event_time, metric_type, metric_value, dimensions_hash
            from candidates
            inner join
                ({{ outstage.dimension_hashes("candidates", ["event_id"]) }}) as hashes
                on candidates.event_id = hashes.event_id
        ),

        contents as (
            select {{ content | join(", ") }}, {{ outstage.any_row("outcome = 'inserted'") }} as is_added
            from kept_rows
            group by {{ content | join(", ") }}
        ),

        amounts as (select distinct {{ content | join(", ") }}, metric_value from kept_rows where metric_value <> 0),

        repeated as (
            select
                hashed.dataset,
                hashed.event_id,
                hashed.event_time,
                contents.is_added,
                count(amounts.metric_value) over (partition by hashed.dataset) as equal_count,
                count(*) over (partition by hashed.dataset) as repeated_count
            from hashed
            inner join contents on {{ outstage.agreeing("hashed", "contents", content) }}
            left join amounts on {{ outstage.agreeing("hashed", "amounts", content + ["metric_value"]) }}
        )

    select distinct
        dataset,
        event_id,
        event_time,
        case when 2 * equal_count < repeated_count then 'doubtful' when is_added then 'replaced' end as displacement
    from repeated
    where 2 * equal_count >= repeated_count {% if may_be_unread %} or is_added {% endif %}
{% endmacro %}
