{# An object for each snapshot. With no shape_hash, its next load copies that history into a new one. #}
{% macro recovered_objects(snapshot_contents, fields) %}
    with keyed as (select distinct segment, table_name from {{ fields }} as fields where is_key)

    select
        contents.segment,
        contents.table_name,
        contents.snapshot_name,
        contents.snapshot_version,
        {{ outstage.name_case("identifier") or "" }} (contents.table_name) as identifier,
        contents.table_name as object_name,
        false as is_retired,
        {# In doubt it was split by client, so that losing the column still fails it. #}
        coalesce(contents.has_client_id, true) as once_had_client_id,
        coalesce(contents.has_client_id, true) as has_client_id,
        case
            when not contents.has_timestamp
            then 'full'
            when contents.has_timestamp and keyed.table_name is null
            then 'append'
            when contents.has_timestamp
            then 'upsert'
        end as load_mode,
        cast(null as varchar) as shape_hash,
        false as has_global_keys,
        false as needs_recheck
    from {{ snapshot_contents }} as contents
    left join keyed on {{ outstage.agreeing("contents", "keyed", ["segment", "table_name"]) }}
{% endmacro %}
