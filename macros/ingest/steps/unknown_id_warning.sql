{# A rule: a delete names IDs that the dataset does not have. #}
{% macro unknown_id_warning(unknown_ids, dataset_name) %}
    with
        items as (
            select {{ outstage.literal(dataset_name) }} as topic, event_id as item from {{ unknown_ids }} as unknown_ids
        )

    select
        'unknown_ids' as code,
        topic as subject,
        {{ outstage.say("{topic} has no event for {ids}: {first_few}.", ids=outstage.counted("item_count", "ID")) }}
        as message
    from ({{ outstage.first_few("items") }}) as listed
{% endmacro %}
