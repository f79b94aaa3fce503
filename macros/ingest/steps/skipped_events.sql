{#
    The orphans whose row may still be in the view, and is only skipped. A skipped row names its event by its EVENT_ID,
    or else by as much of its time, type and dimensions as it has. `sets` are those of the skipped rows' `texts`.
#}
{% macro skipped_events(orphans, events, skipped_rows, texts, sets) %}
    with
        sets as (select * from {{ sets }} as dimension_sets where faulty_column is null),

        clues as (
            select distinct skipped.event_time, skipped.metric_type, sets.dimensions_hash
            from {{ skipped_rows }} as skipped
            inner join
                {{ texts }} as texts on {{ outstage.agreeing("skipped", "texts", outstage.raw_dimension_columns()) }}
            left join sets on texts.set_id = sets.set_id
            where skipped.own_id is null or length(skipped.own_id) > 256
        ),

        orphaned_events as (
            select * from {{ events }} as events where event_id in (select event_id from {{ orphans }} as orphans)
        ),

        hashes as ({{ outstage.dimension_hashes("orphaned_events", ["event_id"]) }}),

        {# Each orphan once for every choice of what a skipped row might lack, so that the join below is on equality. #}
        outlines as (
            select
                stored.event_id,
                case when with_time.is_known then stored.event_time end as event_time,
                case when with_type.is_known then stored.metric_type end as metric_type,
                case when with_set.is_known then hashes.dimensions_hash end as dimensions_hash
            from orphaned_events as stored
            inner join hashes on stored.event_id = hashes.event_id
            {% for alias in ["with_time", "with_type", "with_set"] %}
                cross join
                    (
                        select true as is_known
                        union all
                        select false
                    ) as {{ alias }}
            {% endfor %}
        )

    select outlines.event_id
    from outlines
    inner join
        clues
        on coalesce({{ outstage.rfc3339("outlines.event_time") }}, '')
        = coalesce({{ outstage.rfc3339("clues.event_time") }}, '')
        and coalesce('=' || outlines.metric_type, '') = coalesce('=' || clues.metric_type, '')
        and coalesce(outlines.dimensions_hash, '') = coalesce(clues.dimensions_hash, '')
    union
    select event_id
    from {{ orphans }} as orphans
    where event_id in (select own_id from {{ skipped_rows }} as skipped)
{% endmacro %}
