{#
    Where each of a segment's workspaces gets its files, and the `problem`, if any, that forbids writing there.
    `places` has every segment's. A segment whose registry cannot be read still owns the locations that it had.
    is_anothers says that another workspace has files there and has not given them up, so it is no handover.
#}
{% macro wanted_locations(places, registry, locations, unread_segments, segment) %}
    with
        given as (
            select distinct places.*, registry.schema_name, registry.client_id
            from {{ places }} as places
            inner join
                {{ registry }} as registry on {{ outstage.agreeing("places", "registry", ["segment", "workspace_id"]) }}
        ),

        claims as (
            select location, workspace_id, {{ outstage.owner_of("given") }} as owner, false as is_former
            from given
            where location is not null
            union all
            select
                location,
                workspace_id,
                {{ outstage.owner_of("stored") }},
                is_retired or not {{ outstage.is_in("segment", unread_segments) }}
            from {{ locations }} as stored
            where
                {{ outstage.has_files("stored") }}
                and (
                    location not in (select location from given where location is not null)
                    or (not is_retired and {{ outstage.is_in("segment", unread_segments) }})
                )
        ),

        kept as (
            select stored.location, stored.schema_name
            from {{ locations }} as stored
            left join given on {{ outstage.agreeing("stored", "given", ["location", "schema_name"]) }}
            where
                given.location is not null
                or (not stored.is_retired and {{ outstage.is_in("stored.segment", unread_segments) }})
            group by 1, 2
        ),

        {# In lowercase, since many file systems ignore letter case. #}
        folders as (
            select
                lower(rtrim(location, '/')) || '/' as folder,
                min(location) as location,
                min(owner) as one_owner,
                max(owner) as other_owner,
                min(workspace_id) as one_workspace,
                max(workspace_id) as other_workspace,
                {{ outstage.any_row("is_former") }} as is_former
            from claims
            group by 1
        ),

        {# Cutting each folder at every length in use finds its parents without comparing all pairs. #}
        nestings as (
            select cuts.folder as inner_folder, folders.folder as outer_folder
            from
                (
                    select folders.folder, left(folders.folder, lengths.size) as beginning
                    from folders
                    inner join
                        (select distinct length(folder) as size from folders) as lengths
                        on length(folders.folder) >= lengths.size
                ) as cuts
            inner join folders on cuts.beginning = folders.folder
        ),

        meetings as (
            select inner_folder as folder, outer_folder as other_folder
            from nestings
            union
            select outer_folder, inner_folder
            from nestings
        ),

        clashes as (
            select
                given.schema_name,
                others.location,
                others.is_former,
                case
                    when others.one_workspace = given.workspace_id then others.other_workspace else others.one_workspace
                end as workspace_id
            from given
            inner join meetings on lower(rtrim(given.location, '/')) || '/' = meetings.folder
            inner join folders as others on meetings.other_folder = others.folder
            where others.one_owner <> {{ outstage.owner_of("given") }} or others.one_owner <> others.other_owner
            qualify row_number() over (partition by given.schema_name order by others.folder) = 1
        )

    select
        given.location,
        given.segment,
        given.workspace_id,
        given.schema_name,
        given.client_id,
        coalesce(kept.schema_name <> given.schema_name, false) as is_anothers,
        given.file_format,
        given.file_format = 'csv' and {{ outstage.literal(segment.files.escape_formulas) }} as escapes_formulas,
        coalesce(
            given.problem,
            {{ outstage.say(
                "The location {given.location} is, holds or lies within {clashes.location}, which is {whose} of the"
                ~ " workspace {clashes.workspace_id}. {mend}",
                whose="case when clashes.is_former then 'a former location' else 'that' end",
                mend="case when lower(given.workspace_id) = lower(clashes.workspace_id)"
                ~ " and given.workspace_id <> clashes.workspace_id"
                ~ " then 'Letter case does not tell folders apart. If it is the same customer, spell its ID as before.'"
                ~ " when clashes.is_former then 'Choose another, or delete the former one: outstage prune'"
                ~ " else 'Give each a folder of its own.' end",
            ) }}
        ) as problem
    from given
    left join kept on given.location = kept.location
    left join clashes on given.schema_name = clashes.schema_name
    where given.segment = {{ outstage.literal(segment.name) }}
{% endmacro %}
