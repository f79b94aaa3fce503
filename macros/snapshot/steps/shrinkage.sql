{#
    A rule: an object would lose more than `max_shrink` (or half) of its rows, or of those that reach a segment's
    workspaces. The second catches client IDs that no longer match the registry. Rows that x__deleted removes do not
    count. By default nor does a sparse object: one with few rows, and fewer than it has workspaces to give them to.
#}
{% macro shrinkage(slice_counts, workspaces, layout, max_shrink, segment_name) %}
    {% set share = 0.5 if max_shrink is none else max_shrink %}
    {% set most = "half" if max_shrink is none else "max_shrink (" ~ outstage.number_text(share, "g") ~ ")" %}
    {% set sums = "sum(old_count) as old_count, sum(new_count) as new_count, sum(deleted_count) as deleted_count" %}
    with
        counts as (select * from {{ slice_counts }} as slice_counts),

        totals as (
            select 1 as precedence, 'its rows' as noun, {{ sums }}
            from counts
            union all
            select 2, 'its rows that have a workspace', {{ sums }}
            from counts
            inner join {{ workspaces }} as workspaces on counts.client_id = workspaces.client_id
            group by workspaces.segment
        )

    select
        {{ outstage.finding(
            "object_shrinks", outstage.literal(layout.name), rows="noun", old="old_count", new="new_count",
            most=outstage.literal(most),
            segment=outstage.literal(segment_name),
        ) }}
    from
        (
            select *
            from totals
            where
                old_count - new_count - greatest(deleted_count, 0) > old_count * {{ outstage.literal(share) }}
                {% if max_shrink is none and layout.has_client_id %}
                    and old_count >= (select least(count(*), {{ outstage.few_rows() }}) from {{ workspaces }} as served)
                {% endif %}
            order by precedence, old_count
            limit 1
        ) as worst
{% endmacro %}
