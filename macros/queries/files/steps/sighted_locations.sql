{#
    What follows from the manifest that each location was seen to hold. `sightings` has its sha256, or null for none.
    The claimed one      becomes current, and the current one previous
    The current one      stays, and any claim lapses
    None, or an old one  leaves no current one, so every table is written again
    The same owner's from another location, as after a folder has moved, counts as an old one; `original` says whence.
    Any other is foreign, and gives a `problem`. `loss` tells of one that has vanished from a bucket, unseen by runs.
#}
{% macro sighted_locations(sightings, wanted_locations, locations) %}
    with
        seen as (
            select
                sightings.location,
                sightings.sha256,
                stored.manifest_sha256,
                stored.previous_sha256,
                coalesce(sightings.sha256 = stored.claimed_sha256, false) as is_claimed,
                coalesce(sightings.sha256 = stored.manifest_sha256, false) as is_current,
                coalesce(
                    sightings.sha256 in (stored.manifest_sha256, stored.previous_sha256, stored.claimed_sha256),
                    sightings.sha256 is null
                ) as is_known
            from {{ sightings }} as sightings
            left join {{ locations }} as stored on sightings.location = stored.location
        ),

        written as (
            {% for column in ["manifest_sha256", "claimed_sha256"] %}
                select location, segment, {{ outstage.owner_of("stored") }} as owner, {{ column }} as sha256
                from {{ locations }} as stored {{ "union all" if not loop.last }}
            {% endfor %}
        ),

        originals as (
            select seen.location, min(written.location) as original
            from seen
            inner join {{ wanted_locations }} as wanted on seen.location = wanted.location
            inner join
                written
                on seen.sha256 = written.sha256
                and wanted.segment = written.segment
                and {{ outstage.owner_of("wanted") }} = written.owner
            where not seen.is_known
            group by seen.location
        )

    select
        seen.location,
        originals.original,
        is_claimed,
        case when is_claimed or is_current then sha256 end as manifest_sha256,
        case
            when is_current
            then seen.previous_sha256
            when is_claimed
            then coalesce(seen.manifest_sha256, seen.previous_sha256)
            else coalesce(sha256, seen.manifest_sha256, seen.previous_sha256)
        end as previous_sha256,
        case
            when not is_known and originals.original is null
            then
                {{ outstage.say(
                    "{seen.location} holds a manifest.json that this state did not write, so it was left as it is."
                    ~ " Choose another location or, if nothing else uses this one, empty it."
                ) }}
        end as problem,
        case
            when sha256 is null and seen.manifest_sha256 is not null and contains(seen.location, '://')
            then
                {{ outstage.say("{seen.location} has lost its manifest.json. To write it again: outstage run --full") }}
        end as loss
    from seen
    left join originals on seen.location = originals.location
{% endmacro %}
