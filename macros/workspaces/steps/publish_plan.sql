{# A plan: create the missing schemas, let their readers in, publish the tables that differ and grant the rest. #}
{% macro publish_plan(wanted_tables, schemas) %}
    with due as (select * from {{ wanted_tables }} as wanted_tables where must_publish or must_grant)

    select 'create' as action, *
    from due
    where schema_name not in (select schema_name from {{ schemas }} as existing)
    qualify row_number() over (partition by schema_name order by table_name) = 1
    union all
    select 'grant_usage', *
    from due
    where must_grant
    qualify row_number() over (partition by schema_name order by table_name) = 1
    union all
    select case when must_publish then 'publish' else 'grant' end, *
    from due
{% endmacro %}
