{# A rule: GoodData would read out_deleted_orders as the rows to delete from out_orders, and Outstage does not. #}
{% macro deletion_tables(stage_objects, all_objects, segment) %}
    select
        'deletions_table' as code,
        {{ outstage.literal(segment.name) }} as subject,
        {{ outstage.say(
            "{deletions.object_name} deletes nothing from {objects.object_name}: Outstage reads no table of deletions,"
            ~ " and {fate}. Give the deleted rows x__deleted = true in {objects.object_name} instead.",
            fate=outstage.literal("publishes it as data if it is listed" if segment.strict else "publishes it as data"),
        ) }} as message
    from {{ stage_objects }} as objects
    inner join {{ all_objects }} as deletions on deletions.table_name = 'deleted_' || objects.table_name
{% endmacro %}
