{# Where the previous manifest has everyone's rows of an object that has since gained x__client_id. #}
{% macro overshared_locations(locations, files, objects) %}
    select distinct locations.location
    from {{ locations }} as locations
    inner join
        {{ files }} as files
        on locations.location = files.location
        and locations.previous_sha256 = files.manifest_sha256
    inner join {{ objects }} as objects on locations.segment = objects.segment and files.table_name = objects.table_name
    where files.is_shared and objects.has_client_id and locations.manifest_sha256 is not null
{% endmacro %}
