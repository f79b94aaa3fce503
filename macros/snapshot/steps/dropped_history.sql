{# A rule: columns that the history has and the stage lacks. #}
{% macro dropped_history(old_names, new_names, object_name) %}
    select
        'history_column_dropped' as code,
        {{ outstage.literal(object_name) }} as subject,
        {{ outstage.say("the column {field_name} would be dropped from its history, for good.") }} as message
    from {{ old_names }} as old_names
    where lower(field_name) not in (select lower(field_name) from {{ new_names }} as new_names)
{% endmacro %}
