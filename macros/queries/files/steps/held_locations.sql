{# Each stored location that a workspace wants. is_own says that the files there are that workspace's and client's. #}
{% macro held_locations(wanted_locations, locations) %}
    {% set is_own %}
        (wanted.segment = stored.segment and {{ outstage.owner_of("wanted") }} = {{ outstage.owner_of("stored") }})
    {% endset %}
    select wanted.*, stored.manifest_sha256, stored.previous_sha256, stored.claimed_by, {{ is_own }} as is_own
    from {{ wanted_locations }} as wanted
    inner join {{ locations }} as stored on wanted.location = stored.location
    where not wanted.is_anothers
    qualify row_number() over (partition by wanted.location order by {{ is_own }} desc, wanted.workspace_id) = 1
{% endmacro %}
