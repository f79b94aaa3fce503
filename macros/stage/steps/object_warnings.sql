{#
    A rule: an object loads, but perhaps not as its author expects. A change to history cannot be undone, so it is told.
#}
{% macro object_warnings(snapshot_plan, field_changes) %}
    with
        objects as (select * from {{ snapshot_plan }} as snapshot_plan),

        history_changes as (
            select objects.object_name, old_name, old_type, new_type
            from {{ field_changes }} as changes
            inner join objects on changes.table_name = objects.table_name
            where objects.keeps_history and old_name is not null
        )

    select
        'shared_but_split' as code,
        object_name as subject,
        'it is listed under shared but has x__client_id, so it is still split by client.' as message
    from objects
    where is_shared and has_client_id

    union all

    select
        'deletions_without_key',
        object_name,
        'it has no key, so x__deleted removes no earlier row. Add a cp__ column or a grain.'
    from objects
    where load_mode = 'append' and has_deletions

    union all

    select
        'global_keys_unused',
        object_name,
        'it is listed under global_keys, which has no effect without x__client_id, x__timestamp and a key.'
    from objects
    where wants_global_keys and not has_global_keys

    union all

    select
        'history_retyped',
        object_name,
        {{ outstage.say("its history's column {old_name} was cast from {old_type} to {new_type}.") }}
    from history_changes
    where old_type <> new_type

    union all

    select 'history_column_dropped', object_name, {{ outstage.say("its history's column {old_name} was dropped.") }}
    from history_changes
    where new_type is null
{% endmacro %}
