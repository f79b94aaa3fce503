{#
    For each location and object: the slices that the snapshot has for it, beside what its manifest lists.
    is_loaded says that this run brought the snapshot up to date. Where the manifest has vanished or come from
    elsewhere, the last one says what is listed, and all that must be written again.
#}
{% macro offered_tables(held_locations, descendants, files, objects, slices, failures) %}
    {% set own = outstage.rows_where(held_locations, "is_own") %}
    select
        offers.location,
        offers.table_name,
        offers.snapshot_name,
        offers.slice_id,
        offers.descendant_ids is not null as is_parent,
        offers.is_retired_object as is_retired,
        offers.fingerprint,
        offers.row_count,
        offers.byte_count as logical_bytes,
        not offers.is_retired_object
        and offers.has_slices
        and offers.table_name
        not in (select table_name from {{ failures }} as failures where schema_name is null) as is_loaded,
        listed.path is not null as is_listed,
        listed.fingerprint as listed_fingerprint,
        listed.path is not null
        and (
            offers.manifest_sha256 is null
            or offers.file_format <> listed.file_format
            or offers.escapes_formulas <> listed.escapes_formulas
            or coalesce(listed.is_tainted, false)
        ) as must_rewrite
    from ({{ outstage.workspace_slices(own, descendants, objects, slices) }}) as offers
    left join
        {{ files }} as listed
        on {{ outstage.agreeing("offers", "listed", ["location", "table_name"]) }}
        and coalesce(offers.manifest_sha256, offers.previous_sha256) = listed.manifest_sha256
{% endmacro %}
