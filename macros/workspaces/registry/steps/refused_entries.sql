{#
    What becomes of the entries that `faults` name as their item, in segments that also have a sound one. An incumbent
    is_kept, with no new parent, so that it stays live while it gets nothing. Any other is left out. An entry that names
    such a one as its parent has a row too, with no code, since the name must not pass for a namesake's.
#}
{% macro refused_entries(standing_entries, faults) %}
    with
        faults as (select subject, cast(item as bigint) as faulty_entry, code, facts from {{ faults }} as faults),

        judged as (
            select
                entries.*,
                first_faults.code,
                first_faults.facts,
                first_faults.code is null
                or (
                    is_incumbent
                    and row_number() over (
                        partition by schema_name, is_incumbent
                        order by first_faults.code nulls first, has_its_role desc, has_its_share desc, entry
                    )
                    = 1
                ) as is_kept
            from {{ standing_entries }} as entries
            left join
                ({{ outstage.first_rows("faults", "subject, faulty_entry", "code, facts") }}) as first_faults
                on segment = subject
                and entry = faulty_entry
        ),

        refused_names as (
            select segment, name, {{ outstage.any_row("is_kept") }} as has_namesake
            from
                (
                    select segment, workspace_id as name, is_kept
                    from judged
                    union all
                    select segment, client_id, is_kept
                    from judged
                ) as names
            group by segment, name
            having {{ outstage.any_row("not is_kept") }}
        )

    select
        judged.segment,
        entry,
        workspace_id,
        schema_name,
        code,
        facts,
        is_kept,
        coalesce(has_namesake, true) and has_its_parent and code is distinct from 'ambiguous_parent' as keeps_parent
    from judged
    left join refused_names on judged.segment = refused_names.segment and given_parent = refused_names.name
    where
        (code is not null or refused_names.name is not null)
        and judged.segment in (select segment from judged where code is null)
    order by judged.segment, entry
{% endmacro %}
