{#
    Each row of `workspaces` with each object of its segment, and the measures of all that it gets of that object.
    descendant_ids is null unless the workspace is a parent and the object is split by client.
#}
{% macro workspace_slices(workspaces, descendants, objects, slices) %}
    with
        paired as (
            select
                workspaces.*,
                objects.object_name,
                objects.table_name,
                objects.identifier,
                objects.snapshot_name,
                objects.shape_hash,
                objects.is_retired as is_retired_object,
                {{ outstage.slice_of("workspaces", "objects") }} as slice_id,
                case when objects.has_client_id then lists.descendant_ids end as descendant_ids
            from {{ workspaces }} as workspaces
            inner join {{ objects }} as objects on workspaces.segment = objects.segment
            left join
                ({{ outstage.descendant_lists(descendants) }}) as lists on workspaces.schema_name = lists.schema_name
        ),

        of_parents as (
            select distinct segment, schema_name, table_name, slice_id, '' as descendant_ids
            from paired
            where descendant_ids is not null
        ),

        {# A fingerprint is a count and a sum, so those of several slices add up to that of all their rows. #}
        totals as (
            select
                granted.schema_name,
                granted.slice_id,
                granted.table_name,
                cast(sum(slices.row_count) as bigint) as row_count,
                cast(sum(slices.byte_count) as bigint) as byte_count,
                max(slices.watermark) as watermark,
                cast(sum(slices.row_count) as varchar)
                || '/'
                || cast(
                    sum(
                        {{ outstage.typed("nullif(split_part(slices.fingerprint, '/', 2), '')", "wide_integer") }}
                    ) as varchar
                ) as fingerprint
            from ({{ outstage.granted_slices("of_parents", descendants) }}) as granted
            inner join
                {{ slices }} as slices
                on {{ outstage.agreeing("granted", "slices", ["segment", "table_name"]) }}
                and granted.x__slice = slices.client_id
            group by granted.schema_name, granted.slice_id, granted.table_name
        )

    select
        paired.*,
        paired.slice_id is not null or paired.descendant_ids is not null as has_slices,
        coalesce(totals.row_count, slices.row_count, 0) as row_count,
        coalesce(totals.byte_count, slices.byte_count, 0) as byte_count,
        coalesce(totals.watermark, slices.watermark) as watermark,
        paired.shape_hash || '/' || coalesce(totals.fingerprint, slices.fingerprint, '0') as fingerprint
    from paired
    left join
        {{ slices }} as slices
        on {{ outstage.agreeing("paired", "slices", ["segment", "table_name"]) }}
        and paired.slice_id = slices.client_id
    left join
        totals
        on {{ outstage.agreeing("paired", "totals", ["schema_name", "table_name"]) }}
        and (paired.slice_id is not distinct from totals.slice_id)
{% endmacro %}
