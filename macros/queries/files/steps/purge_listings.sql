{#
    The tables of each manifest that takes tainted files away: those of the current one whose file is clean. A DuckDB
    file is clean only if all its tables are. A manifest without tables has one row, with a null table_name.
#}
{% macro purge_listings(held_locations, files) %}
    with
        tainted as (select distinct location, path, manifest_sha256 from {{ files }} as files where is_tainted),

        clean as (
            select files.*
            from {{ files }} as files
            left join tainted on {{ outstage.agreeing("files", "tainted", ["location", "path", "manifest_sha256"]) }}
            where tainted.path is null and files.table_name is not null
        )

    select held.location, clean.table_name, false as is_due
    from {{ held_locations }} as held
    left join clean on {{ outstage.agreeing("held", "clean", ["location", "manifest_sha256"]) }}
    where held.location in (select location from tainted where manifest_sha256 is not null)
{% endmacro %}
