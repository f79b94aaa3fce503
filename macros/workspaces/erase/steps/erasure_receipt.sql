{#
    What an erasure takes from each snapshot, and from each table and location that it has tainted. A copy's rows are
    counted in the snapshot that it was made from.
#}
{% macro erasure_receipt(erased_slices, workspace_slices, descendants, workspace_tables, locations, files) %}
    with
        erased as (select * from {{ erased_slices }} as erased_slices),

        losses as (
            select granted.schema_name, granted.table_name, sum(erased.visible_count) as row_count
            from ({{ outstage.granted_slices(workspace_slices, descendants) }}) as granted
            inner join
                erased
                on {{ outstage.agreeing("granted", "erased", ["segment", "table_name"]) }}
                and granted.x__slice = erased.client_id
            group by granted.schema_name, granted.table_name
        ),

        places as (
            select
                1 as precedence,
                segment,
                'snapshot' as kind,
                object_name as place,
                sum(row_count) as row_count,
                cast(null as bigint) as file_count
            from erased
            group by segment, object_name

            union all

            select 2, held.segment, held.load_as, held.schema_name || '.' || held.identifier, losses.row_count, null
            from {{ workspace_tables }} as held
            inner join losses on {{ outstage.agreeing("held", "losses", ["schema_name", "table_name"]) }}
            where held.is_tainted

            union all

            select
                3,
                locations.segment,
                'files',
                locations.location,
                coalesce(sum(case when files.manifest_sha256 = locations.manifest_sha256 then losses.row_count end), 0),
                count(distinct files.path)
            from {{ locations }} as locations
            inner join {{ files }} as files on locations.location = files.location and files.is_tainted
            left join losses on locations.schema_name = losses.schema_name and files.table_name = losses.table_name
            group by locations.segment, locations.location
        )

    select segment, kind, place, cast(row_count as bigint) as row_count, file_count
    from places
    order by segment, precedence, place
{% endmacro %}
