{# A rule: one workspace's table cannot be published. The subject is its schema, and `table` its name. #}
{% macro table_problems(wanted_tables, workspace_tables) %}
    with wanted as (select * from {{ wanted_tables }} as wanted_tables)

    select {{ outstage.finding("no_client_id", "schema_name", table="table_name", object="object_name") }}
    from wanted
    where has_client_id and slice_ids is null

    union all

    {# A share that another workspace has not lost yet would show both. #}
    select
        {{ outstage.finding(
            "share_not_revoked", "wanted.schema_name", table="wanted.table_name", share="wanted.snowflake_share",
            other="min(others.workspace_id)",
        ) }}
    from wanted
    inner join {{ workspace_tables }} as others on wanted.snowflake_share = others.snowflake_share
    where wanted.load_as <> 'none' and wanted.schema_name <> others.schema_name
    group by wanted.schema_name, wanted.table_name, wanted.snowflake_share

    union all

    select {{ outstage.finding("foreign_table", "schema_name", table="table_name", identifier="identifier") }}
    from wanted
    where load_as <> 'none' and existing_kind is not null and not is_ours
{% endmacro %}
