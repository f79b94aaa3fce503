{#
    For each location and object: the slice that the snapshot has for it, beside what its manifest lists.
    is_loaded says that this run brought the snapshot up to date. Where the manifest has vanished or come from
    elsewhere, the last one says what is listed, and all that must be written again.
#}
{% macro offered_tables(held_locations, files, objects, slices, failures) %}
    with
        offers as (
            select
                held.location,
                coalesce(held.manifest_sha256, held.previous_sha256) as manifest_sha256,
                held.manifest_sha256 is null as is_in_doubt,
                held.file_format,
                held.escapes_formulas,
                objects.segment,
                objects.table_name,
                objects.snapshot_name,
                objects.shape_hash,
                objects.is_retired,
                {{ outstage.slice_of("held", "objects") }} as slice_id
            from {{ held_locations }} as held
            inner join {{ objects }} as objects on held.segment = objects.segment
            where held.is_own
        )

    select
        offers.location,
        offers.table_name,
        offers.snapshot_name,
        offers.slice_id,
        offers.is_retired,
        offers.shape_hash || '/' || coalesce(slices.fingerprint, '0') as fingerprint,
        coalesce(slices.row_count, 0) as row_count,
        coalesce(slices.byte_count, 0) as logical_bytes,
        not offers.is_retired
        and offers.slice_id is not null
        and offers.table_name
        not in (select table_name from {{ failures }} as failures where schema_name is null) as is_loaded,
        listed.path is not null as is_listed,
        listed.fingerprint as listed_fingerprint,
        listed.path is not null
        and (
            offers.is_in_doubt
            or offers.file_format <> listed.file_format
            or offers.escapes_formulas <> listed.escapes_formulas
        ) as must_rewrite
    from offers
    left join
        {{ slices }} as slices
        on {{ outstage.agreeing("offers", "slices", ["segment", "table_name"]) }}
        and offers.slice_id = slices.client_id
    left join
        {{ files }} as listed
        on {{ outstage.agreeing("offers", "listed", ["location", "manifest_sha256", "table_name"]) }}
{% endmacro %}
