{#
    The locations that may hold files and get no more. Those that another target wrote are left out: a developer's copy
    of the warehouse must not prune what production's customers read.
#}
{% macro retired_locations(locations, writing_segments, target_name) %}
    select location, segment, manifest_sha256, previous_sha256, claimed_sha256
    from {{ locations }} as locations
    where
        target_name = {{ outstage.literal(target_name) }}
        and (is_retired or not {{ outstage.is_in("segment", writing_segments) }})
        and {{ outstage.has_files("locations") }}
{% endmacro %}
