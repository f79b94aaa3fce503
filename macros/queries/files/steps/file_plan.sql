{#
    A plan: every entry of each new manifest, and whether its file must be written. A DuckDB file holds all tables, so
    it is written whole. A path has nothing of a table's name but letters, digits, _ and -, so it cannot leave its
    location. `stamp` is unique to the plan, and makes the paths so. A purge writes no rows: it only lists clean files
    again, since their location may be a former owner's.
#}
{% macro file_plan(listings, held_locations, offered_tables, files, stamp, now, is_purge=false) %}
    {% set unique = outstage.literal(stamp) ~ " || location" %}
    with
        entries as (
            select
                held.location,
                held.workspace_id,
                held.schema_name,
                held.file_format,
                held.escapes_formulas,
                listings.table_name,
                offered.snapshot_name,
                offered.slice_id,
                offered.is_parent,
                offered.logical_bytes,
                offered.fingerprint as new_fingerprint,
                offered.row_count as new_row_count,
                listings.table_name is not null
                and (listings.is_due or held.file_format = 'duckdb')
                and not {{ outstage.literal(is_purge) }} as must_write,
                listed.path as listed_path,
                listed.fingerprint as listed_fingerprint,
                listed.row_count as listed_row_count,
                listed.changed_at as listed_changed_at,
                listed.is_shared as was_shared,
                listed.column_types,
                listed.byte_count,
                listed.sha256,
                coalesce(listed.has_unreported_change, false) as was_unreported
            from {{ listings }} as listings
            inner join {{ held_locations }} as held on listings.location = held.location
            left join
                {{ offered_tables }} as offered
                on {{ outstage.agreeing("listings", "offered", ["location", "table_name"]) }}
            left join
                {{ files }} as listed
                on {{ outstage.agreeing("listings", "listed", ["location", "table_name"]) }}
                and coalesce(held.manifest_sha256, held.previous_sha256) = listed.manifest_sha256
        ),

        compared as (
            select *, must_write and (new_fingerprint is distinct from listed_fingerprint) as is_changed from entries
        )

    select
        location,
        workspace_id,
        schema_name,
        file_format,
        escapes_formulas,
        table_name,
        must_write,
        snapshot_name,
        slice_id,
        logical_bytes,
        case when must_write then coalesce(slice_id = '', false) else was_shared end as is_shared,
        is_parent,
        dense_rank() over (order by slice_id, case when is_parent then schema_name end) as slice_number,
        case
            when not must_write
            then listed_path
            when file_format = 'duckdb'
            then left({{ outstage.sha256(unique) }}, 20) || '.duckdb'
            else
                left({{ outstage.replace_matches("table_name", "[^a-z0-9_-]|^$", "_") }}, 100)
                || '/'
                || left({{ outstage.sha256(unique ~ " || '/' || table_name") }}, 20)
                || '.'
                || file_format
        end as path,
        case when must_write then new_fingerprint else listed_fingerprint end as fingerprint,
        case when must_write then new_row_count else listed_row_count end as row_count,
        case when is_changed then {{ outstage.literal(now) }} else listed_changed_at end as changed_at,
        column_types,
        byte_count,
        sha256,
        is_changed or was_unreported as has_unreported_change,
        false as is_tainted
    from compared
{% endmacro %}
