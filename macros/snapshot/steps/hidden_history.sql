{#
    The stored fields that `hide` names. `hidden` has table_name, field_name, and whether the settings show it to be a
    key, which stands in for what rebuild_state cannot tell. An object keeps its key, and is left alone if nothing else
    would remain: its load refuses both.
#}
{% macro hidden_history(stored_fields, hidden, segment_name) %}
    with
        fields as (
            select
                fields.segment,
                fields.table_name,
                fields.field_name,
                hidden.field_name is not null and not coalesce(fields.is_key, hidden.is_key) as is_hidden
            from {{ stored_fields }} as fields
            left join
                {{ hidden }} as hidden
                on fields.table_name = hidden.table_name
                and lower(fields.field_name) = hidden.field_name
            where fields.segment = {{ outstage.literal(segment_name) }}
        )

    select distinct segment, table_name, field_name
    from fields
    where is_hidden and table_name in (select table_name from fields where not is_hidden)
{% endmacro %}
