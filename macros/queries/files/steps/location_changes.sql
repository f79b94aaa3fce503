{#
    The rows of outstage_locations that change with a segment's wanted locations. A stored one keeps its owner until
    that owner's files are gone. It retires only once its owner's next location has a manifest, so that a typo in a URL
    cannot lead prune to a client's only files.
#}
{% macro location_changes(wanted_locations, locations, segment_name, target_name) %}
    {% set target = outstage.literal(target_name) %}
    with
        compared as (
            select
                wanted.*,
                stored.location is null as is_new,
                stored.is_retired or stored.target_name <> {{ target }} as is_resumed,
                wanted.problem is null
                and stored.manifest_sha256 is not null
                and {{ outstage.owner_of("wanted") }} = {{ outstage.owner_of("stored") }} as is_served
            from {{ wanted_locations }} as wanted
            left join {{ locations }} as stored on wanted.location = stored.location
        )

    select
        location,
        segment,
        workspace_id,
        schema_name,
        client_id,
        {{ target }} as target_name,
        false as is_retired,
        false as has_unreported_change,
        is_new
    from compared
    where (is_new and problem is null) or (is_resumed and not is_anothers)
    qualify row_number() over (partition by location order by workspace_id) = 1

    union all

    select location, segment, workspace_id, schema_name, client_id, target_name, true, has_unreported_change, false
    from {{ locations }} as stored
    where
        segment = {{ outstage.literal(segment_name) }}
        and not is_retired
        and location not in (select location from compared where location is not null)
        and {{ outstage.owner_of("stored") }}
        not in (select {{ outstage.owner_of("compared") }} from compared where not is_served)
{% endmacro %}
