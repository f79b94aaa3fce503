{#
    A plan of what must precede a segment's load: a workspace that changed hands is emptied, old readers lose access,
    and a retired workspace's views become tables. Any segment's run revokes a retired table's reader, makes that
    table permanent, and cleans every tainted table.
#}
{% macro handover_plan(held_tables, segment_name) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        held as (select * from {{ held_tables }} as held_tables),

        concerned as (
            select *
            from held
            where {{ segment }} in (segment, held_segment) or ((must_revoke or must_unshare) and is_retired)
        )

    select 'empty' as action, *
    from concerned
    where must_empty and not is_tainted
    union all
    select *
    from ({{ outstage.refill_plan("held") }}) as refills
    union all
    select *
    from ({{ outstage.revoke_plan("concerned") }}) as revokes
    union all
    select 'freeze', *
    from concerned
    where must_freeze and not must_empty and not is_tainted and segment = {{ segment }}
    union all
    select *
    from ({{ outstage.preserve_plan("held") }}) as preserves
{% endmacro %}
