{#
    One row: the window's rows, those with their own ID, and the bytes of wide dimension texts. From the dataset's
    `recorded` row: whether its `identity` is new, and whether its events have changed since the last summary.
#}
{% macro window_counts(window_rows, recorded, identity, straddling_ids) %}
    select
        *,
        {% if straddling_ids %} (select count(*) from ({{ straddling_ids }}) as ids)
        {% else %} 0
        {% endif %} as straddling_count
    from
        (
            select
                count(*) as row_count,
                count(own_id) as own_id_count,
                coalesce(sum({{ outstage.wide_bytes() }}), 0) as wide_bytes
            from {{ window_rows }} as window_rows
        ) as of_rows
    cross join
        (
            select
                {{ outstage.any_row("not (" ~ outstage.matching(identity) ~ ")") }} as has_new_identity,
                {{ outstage.any_row("has_unreported_change") }} as has_unreported_change
            from {{ recorded }} as recorded
        ) as of_dataset
{% endmacro %}
