{#
    A run's row of outstage_load_results for each manifest. `outcomes` has the locations that it wrote to or that
    failed. One that --workspace leaves out has a row only if its handover failed.
#}
{% macro manifest_results(wanted_locations, locations, files, outcomes, workspace_ids, run_id) %}
    with
        judged as (
            select
                wanted.*,
                stored.manifest_sha256,
                coalesce(stored.has_unreported_change, false) as updated,
                coalesce(outcomes.byte_count, 0) as byte_count,
                coalesce(
                    wanted.problem,
                    outcomes.failure,
                    case
                        when stored.manifest_sha256 is null
                        then 'No files were written, since none of the tables could be loaded.'
                    end
                ) as message
            from {{ wanted_locations }} as wanted
            left join {{ locations }} as stored on wanted.location = stored.location and wanted.problem is null
            left join {{ outcomes }} as outcomes on wanted.location = outcomes.location
            {% if workspace_ids %}
                where {{ outstage.is_in("lower(wanted.workspace_id)", workspace_ids) }} or outcomes.failure is not null
            {% endif %}
        ),

        totals as (
            select location, manifest_sha256, sum(row_count) as row_count
            from {{ files }} as files
            group by location, manifest_sha256
        )

    select
        {{ outstage.literal(run_id) }} as run_id,
        segment,
        workspace_id,
        schema_name,
        {{ outstage.literal(outstage.manifest_name()) }} as table_name,
        case when message is null then 'Success' else 'Fail' end as status,
        message,
        updated,
        case when message is null then coalesce(totals.row_count, 0) end as row_count,
        byte_count,
        '[]' as warnings,
        cast(null as varchar) as warning_codes,
        judged.location,
        judged.manifest_sha256
    from judged
    left join totals on {{ outstage.agreeing("judged", "totals", ["location", "manifest_sha256"]) }}
{% endmacro %}
