{#
    The tables that the last load is known to have written, and the workspaces' summaries. Nothing says what each was
    made from, so the next run makes it again.
#}
{% macro recovered_workspace_tables(load_results, workspaces, objects, workspace_summaries, catalog) %}
    with
        written as (
            select results.segment, results.schema_name, objects.table_name, objects.identifier, objects.snapshot_name
            from {{ load_results }} as results
            inner join
                {{ objects }} as objects on {{ outstage.agreeing("results", "objects", ["segment", "table_name"]) }}
            where results.row_count is not null
            union all
            select
                segment,
                schema_name,
                {{ outstage.literals([
                    "export_summary", outstage.stored_name("export_summary"), outstage.summary_source()
                ]) }}
            from {{ workspaces }} as workspaces
            where {{ outstage.owner_of("workspaces") }} in (select owner from {{ workspace_summaries }} as summaries)
        )

    select
        workspaces.segment,
        workspaces.workspace_id,
        workspaces.client_id,
        workspaces.schema_name,
        workspaces.reader_role,
        workspaces.snowflake_share,
        written.table_name,
        written.identifier,
        written.snapshot_name,
        existing.kind as load_as,
        false as is_granted,
        true as is_pending,
        false as has_unreported_change
    from written
    inner join
        {{ workspaces }} as workspaces on {{ outstage.agreeing("written", "workspaces", ["segment", "schema_name"]) }}
    inner join
        {{ catalog }} as existing on {{ outstage.agreeing("written", "existing", ["schema_name", "identifier"]) }}
{% endmacro %}
