{#
    A rule: an object would lose more than `max_shrink` (or half) of its rows, or of those that reach a segment's
    workspaces. The second catches client IDs that no longer match the registry. Without `removed_rows`, all are.
#}
{% macro shrinkage(slices, removed_rows, added_rows, workspaces, object_name, max_shrink) %}
    {% set share = 0.5 if max_shrink is none else max_shrink %}
    with
        counts as (
            select client_id, row_count as old_count, {{ "row_count" if removed_rows else 0 }} as new_count
            from {{ slices }} as slices
            {% for rows, sign in [[added_rows, 1], [removed_rows, -1]] if rows %}
                union all
                select x__client_id, 0, {{ sign }} * count(*)
                from {{ rows }} as changed_rows
                where not x__deleted
                group by x__client_id
            {% endfor %}
        ),

        totals as (
            select 1 as precedence, 'its rows' as noun, sum(old_count) as old_count, sum(new_count) as new_count
            from counts
            union all
            select 2, 'its rows that have a workspace', sum(old_count), sum(new_count)
            from counts
            inner join {{ workspaces }} as workspaces on counts.client_id = workspaces.client_id
            group by workspaces.segment
        )

    select
        {{ outstage.finding(
            "object_shrinks", outstage.literal(object_name), rows="noun", old="old_count", new="new_count",
            most=outstage.literal("half" if max_shrink is none else "max_shrink ({:g})".format(share)),
        ) }}
    from
        (
            select *
            from totals
            where old_count - new_count > old_count * {{ outstage.literal(share) }}
            order by precedence, old_count
            limit 1
        ) as worst
{% endmacro %}
