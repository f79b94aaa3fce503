{#
    This target's locations that hold tainted files, in the shape of wanted_locations. They come from the state alone,
    so a broken registry holds up no purge. is_served says that the workspace there still gets files.
#}
{% macro tainted_locations(locations, files, workspaces, writing_segments, target_name) %}
    with
        formats as (
            select
                location,
                manifest_sha256,
                min(file_format) as file_format,
                {{ outstage.any_row("escapes_formulas") }} as escapes_formulas
            from {{ files }} as files
            group by location, manifest_sha256
        )

    select
        stored.location,
        stored.segment,
        stored.workspace_id,
        stored.schema_name,
        stored.client_id,
        false as is_anothers,
        coalesce(formats.file_format, 'parquet') as file_format,
        coalesce(formats.escapes_formulas, false) as escapes_formulas,
        cast(null as varchar) as problem,
        not stored.is_retired
        and {{ outstage.is_in("stored.segment", writing_segments) }}
        and workspaces.schema_name is not null as is_served
    from {{ locations }} as stored
    left join
        formats
        on stored.location = formats.location
        and coalesce(stored.manifest_sha256, stored.previous_sha256, stored.claimed_sha256) = formats.manifest_sha256
    left join
        {{ workspaces }} as workspaces
        on stored.segment = workspaces.segment
        and {{ outstage.owner_of("stored") }} = {{ outstage.owner_of("workspaces") }}
        and not workspaces.is_retired
    where
        stored.target_name = {{ outstage.literal(target_name) }}
        and stored.location in (select location from {{ files }} as files where is_tainted)
{% endmacro %}
