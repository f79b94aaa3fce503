{#
    The wanted tables, each with the code, subject and message of what stops it, if anything does. A stop's null
    schema_name stands for every workspace, and a null table_name for every table. Each place has one stop at most.
#}
{% macro stopped_tables(wanted_tables, stops) %}
    with stops as (select * from {{ stops }} as given_stops)

    select
        wanted.*,
        {% for column in ["code", "subject", "message"] %}
            coalesce(of_object.{{ column }}, of_workspace.{{ column }}, of_table.{{ column }}) as {{ column }},
        {% endfor %}
        {# A failure in its schema keeps no workspace from its files. #}
        of_object.code is null
        and wanted.slice_ids is not null
        and coalesce(not of_workspace.stops_files, true)
        and coalesce(not of_table.stops_files, true) as is_loaded
    from {{ wanted_tables }} as wanted
    left join stops as of_object on wanted.table_name = of_object.table_name and of_object.schema_name is null
    left join stops as of_workspace on wanted.schema_name = of_workspace.schema_name and of_workspace.table_name is null
    left join stops as of_table on {{ outstage.agreeing("wanted", "of_table", ["schema_name", "table_name"]) }}
{% endmacro %}
