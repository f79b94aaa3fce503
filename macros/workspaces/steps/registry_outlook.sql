{# What applying a registry must do, in one round trip: a row for each of `schemas`, or one without a name. #}
{% macro registry_outlook(workspace_changes, files, schemas) %}
    with
        outlook as (
            select
                (select count(*) from {{ workspace_changes }} as changes) > 0 as has_changes,
                (select count(*) from {{ files }} as files where is_tainted) > 0 as has_tainted_files
        )

    select outlook.*, known.schema_name
    from outlook
    left join {{ schemas }} as known on true
{% endmacro %}
