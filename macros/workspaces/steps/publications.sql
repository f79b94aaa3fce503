{# Actions: create the missing schemas, let their readers in, publish the tables that differ and grant the rest. #}
{% macro publications(stopped_tables, schemas) %}
    with
        due as (
            select *, row_number() over (partition by schema_name order by must_grant desc, table_name) = 1 as is_first
            from {{ stopped_tables }} as stopped_tables
            where code is null and (must_publish or must_grant)
        )

    select 'create' as action, *
    from due
    where is_first and schema_name not in (select schema_name from {{ schemas }} as existing)
    union all
    select 'grant_usage', *
    from due
    where is_first and must_grant
    union all
    select case when must_publish then 'publish' else 'grant' end, *
    from due
{% endmacro %}
