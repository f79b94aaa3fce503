{#
    A rule: an object would lose more than `max_shrink` (or half) of its rows, or of those that reach a workspace. The
    second catches client IDs that no longer match the registry.
#}
{% macro shrinkage(slices, new_rows, workspaces, object_name, max_shrink) %}
    {% set share = 0.5 if max_shrink is none else max_shrink %}
    with
        counts as (
            select client_id, row_count as old_count, 0 as new_count
            from {{ slices }} as slices
            union all
            select x__client_id, 0, count(*)
            from {{ new_rows }} as new_rows
            where not x__deleted
            group by x__client_id
        ),

        totals as (
            select 1 as precedence, 'its rows' as noun, sum(old_count) as old_count, sum(new_count) as new_count
            from counts
            union all
            select 2, 'its rows that have a workspace', sum(old_count), sum(new_count)
            from counts
            where client_id = '' or client_id in (select client_id from {{ workspaces }} as workspaces)
        )

    select
        'object_shrinks' as code,
        {{ outstage.literal(object_name) }} as subject,
        {{ outstage.say(
            "this load takes {noun} from {old} to {new}, a loss of more than {limit}.",
            old=outstage.with_commas("old_count"),
            new=outstage.with_commas("new_count"),
            limit=outstage.literal("half" if max_shrink is none else "max_shrink ({:g})".format(share)),
        ) }} as message
    from totals
    where old_count - new_count > old_count * {{ outstage.literal(share) }}
    order by precedence
    limit 1
{% endmacro %}
