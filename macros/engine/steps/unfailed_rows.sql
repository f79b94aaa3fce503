{#
    The rows of `tables` that no failure concerns: of their table, their workspace, or their object in every workspace.
#}
{% macro unfailed_rows(tables, failures) %}
    select listed.*
    from {{ tables }} as listed
    left join {{ failures }} as of_table on {{ outstage.agreeing("listed", "of_table", ["schema_name", "table_name"]) }}
    left join
        {{ failures }} as of_workspace
        on listed.schema_name = of_workspace.schema_name
        and of_workspace.table_name is null
    left join {{ failures }} as of_object on listed.table_name = of_object.table_name and of_object.schema_name is null
    where coalesce(of_table.schema_name, of_workspace.schema_name, of_object.table_name) is null
{% endmacro %}
