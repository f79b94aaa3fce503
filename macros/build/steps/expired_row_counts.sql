{#
    The row counts to delete: those from before `kept_from`, and before `detailed_from` each rise that the day's next
    change continues. So a growing table costs one row a day, and no drop is thinned out. A table's last count stays.
#}
{% macro expired_row_counts(row_counts, kept_from, detailed_from) %}
    {% set in_order = "over (partition by schema_name, table_name order by change_number)" %}
    with
        followed as (
            select *, lead(changed_at) {{ in_order }} as next_at, lead(row_count) {{ in_order }} as next_count
            from {{ row_counts }} as counts
        )

    select schema_name, table_name, change_number
    from followed
    where
        (changed_at < {{ outstage.literal(kept_from) }} and next_at is not null)
        or (
            changed_at < {{ outstage.literal(detailed_from) }}
            and previous_count < row_count
            and row_count < next_count
            and cast(changed_at as date) = cast(next_at as date)
        )
{% endmacro %}
