{# The rows of `tables` whose table and workspace have no failure. #}
{% macro unfailed_rows(tables, failures) %}
    select listed.*
    from {{ tables }} as listed
    left join
        {{ failures }} as failures
        on listed.schema_name = failures.schema_name
        and listed.table_name = coalesce(failures.table_name, listed.table_name)
    where failures.schema_name is null
{% endmacro %}
