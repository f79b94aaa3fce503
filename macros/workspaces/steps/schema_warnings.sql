{# A rule: the database has nine tenths or more of the schemas at which dbt stops. #}
{% macro schema_warnings(schemas, schema_limit, segment_name) %}
    select
        'many_schemas' as code,
        {{ outstage.literal(segment_name) }} as subject,
        {{ outstage.say(
            "The database has {schema_count} schemas, and dbt cannot build in one that has " ~ schema_limit
            ~ ". Run outstage prune, or serve some workspaces by files alone, with load_as: none."
        ) }} as message
    from (select count(*) as schema_count from {{ schemas }} as existing) as counted
    where schema_count * 10 >= {{ schema_limit }} * 9
{% endmacro %}
