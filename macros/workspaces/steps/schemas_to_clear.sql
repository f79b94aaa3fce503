{# Actions: once for each schema that has a new client, every grant on it goes. #}
{% macro schemas_to_clear(tables, schemas) %}
    select 'clear_schema' as action, due.*
    from {{ tables }} as due
    inner join
        (
            select schema_name, min(table_name) as table_name
            from {{ tables }} as due
            where has_new_client and schema_name in (select schema_name from {{ schemas }} as existing)
            group by schema_name
        ) as firsts
        on {{ outstage.agreeing("due", "firsts", ["schema_name", "table_name"]) }}
{% endmacro %}
