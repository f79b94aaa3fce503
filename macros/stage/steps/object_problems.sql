{# A rule: a stage object cannot be read. The subject of this and the other rules about objects is its name. #}
{% macro object_problems(stage_objects, read_errors) %}
    with objects as (select * from {{ stage_objects }} as stage_objects)

    select
        'model_not_built' as code,
        object_name as subject,
        'the model is not built. Run outstage run --build, or dbt build.' as message
    from objects
    where identifier is null

    union all

    select 'ambiguous_object', object_name, 'two stage objects have this name in different letter case. Rename one.'
    from objects
    where is_ambiguous

    union all

    select 'unsendable_name', object_name, {{ outstage.unsendable_message("the name", "identifier") }}
    from objects
    where {{ outstage.is_unsendable("identifier") }}

    union all

    select 'unreadable_object', object_name, read_error
    from {{ read_errors }} as read_errors
{% endmacro %}

{% macro unsendable_message(noun, column) %}
    {{ return(outstage.say(
        noun ~ " {name} has a backslash last or before a double quote, which dbt cannot send to Snowflake. Rename it.",
        name=column,
    )) }}
{% endmacro %}
