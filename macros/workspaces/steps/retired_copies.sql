{# An object's tables that get no new data, and hold no descendant's rows. #}
{% macro retired_copies(held_tables, object) %}
    select *
    from {{ held_tables }} as held
    where
        {{ outstage.matching({"held_segment": object.segment, "table_name": object.table_name}) }}
        and is_retired
        and existing_kind = 'table'
        and descendant_ids is null
        and not is_tainted
        and not must_empty
{% endmacro %}
