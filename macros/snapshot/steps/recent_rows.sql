{#
    Each client's stage rows from `overlap_minutes` before its watermark, or all if it has none or the clock is behind
    it. Faulty rows always count.
#}
{% macro recent_rows(stage_rows, slices, layout, overlap_minutes, now) %}
    with
        starts as (
            select client_id as x__slice, {{ outstage.plus_seconds("watermark", -60 * overlap_minutes) }} as x__since
            from {{ slices }} as slices
            where watermark <= {{ outstage.literal(now) }}
        )

    select stage_rows.*
    from {{ stage_rows }} as stage_rows
    left join starts on stage_rows.x__client_id = starts.x__slice
    where x__since is null or x__timestamp >= x__since or {{ outstage.is_faulty(layout) }}
{% endmacro %}
