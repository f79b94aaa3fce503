{# The schemas in which Outstage may have made or may make a workspace's table. #}
{% macro known_schemas(workspaces, workspace_tables) %}
    select schema_name
    from {{ workspaces }} as workspaces
    union
    select schema_name
    from {{ workspace_tables }} as workspace_tables
{% endmacro %}
