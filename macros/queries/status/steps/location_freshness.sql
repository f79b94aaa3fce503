{# Each location in use, with the totals of its manifest. The tables in a DuckDB file share its bytes. #}
{% macro location_freshness(locations, files, writing_segments) %}
    with
        paths as (
            select
                location,
                manifest_sha256,
                count(*) as table_count,
                sum(row_count) as row_count,
                max(byte_count) as byte_count
            from {{ files }} as files
            group by location, manifest_sha256, path
        ),

        totals as (
            select
                locations.segment,
                locations.schema_name,
                locations.location,
                locations.loaded_at,
                locations.changed_at,
                coalesce(sum(paths.table_count), 0) as table_count,
                coalesce(sum(paths.row_count), 0) as row_count,
                coalesce(sum(paths.byte_count), 0) as byte_count
            from {{ locations }} as locations
            left join paths on {{ outstage.agreeing("locations", "paths", ["location", "manifest_sha256"]) }}
            where not locations.is_retired and {{ outstage.is_in("locations.segment", writing_segments) }}
            group by 1, 2, 3, 4, 5
        )

    {# A workspace has two while it moves from one to the other. #}
    select *
    from ({{ outstage.first_rows("totals", "segment, schema_name", "loaded_at desc nulls last, location") }}) as latest
{% endmacro %}
