{# Every snapshot that the state names outside outstage_objects. Format 1 names them only in its workspace tables. #}
{% macro known_versions(versions, workspace_tables) %}
    select segment, table_name, snapshot_name
    from {{ versions }} as versions
    union
    select segment, table_name, snapshot_name
    from {{ workspace_tables }} as held
    where snapshot_name is not null
{% endmacro %}
