{#
    The events of removed datasets that a row repeats under another ID: in its time, type and dimensions, and unless
    this dataset `is_new`, in its value too. Those whose row is being added are displaced.
#}
{% macro renamed_events(removed_events, outcomes, sets, is_new) %}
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
            where event_time in (select event_time from kept_rows) and event_id not in (select event_id from kept_rows)
        ),

        hashes as ({{ outstage.dimension_hashes("candidates", ["event_id"]) }}),

        {% set keys = ["event_time", "metric_type"] + ([] if is_new else ["metric_value"]) %}
        contents as (
            select {{ keys | join(", ") }}, dimensions_hash, {{ outstage.any_row("outcome = 'inserted'") }} as is_added
            from kept_rows
            group by {{ keys | join(", ") }}, dimensions_hash
        )

    select distinct
        candidates.dataset,
        candidates.event_id,
        candidates.event_time,
        case when contents.is_added then 'replaced' end as displacement
    from candidates
    inner join hashes on candidates.event_id = hashes.event_id
    inner join
        contents
        on {{ outstage.agreeing("candidates", "contents", keys) }}
        and hashes.dimensions_hash = contents.dimensions_hash
{% endmacro %}
