{# Each object with its newest snapshot. With no shape_hash, its next load copies that history into a new one. #}
{% macro recovered_objects(versions, fields, slices, catalog, home_schema) %}
    with
        newest as (
            select
                versions.segment,
                versions.table_name,
                versions.snapshot_name,
                cast(
                    {{ outstage.replace_matches("versions.snapshot_name", "^.*_v", "") }} as bigint
                ) as snapshot_version
            from {{ versions }} as versions
            inner join
                {{ catalog }} as existing
                on versions.snapshot_name = lower(existing.identifier)
                and existing.schema_name = {{ outstage.literal(home_schema) }}
            qualify
                row_number() over (partition by versions.segment, versions.table_name order by snapshot_version desc)
                = 1
        ),

        keyed as (select distinct segment, table_name from {{ fields }} as fields where is_key),

        sliced as (
            select segment, table_name, max(client_id) <> '' as has_client_id, count(watermark) > 0 as has_timestamp
            from {{ slices }} as slices
            group by segment, table_name
        )

    select
        newest.*,
        {{ outstage.name_case("identifier") or "" }} (newest.table_name) as identifier,
        newest.table_name as object_name,
        false as is_retired,
        {# In doubt it was split by client, so that losing the column still fails it. #}
        coalesce(sliced.has_client_id, true) as once_had_client_id,
        coalesce(sliced.has_client_id, true) as has_client_id,
        case
            when not sliced.has_timestamp
            then 'full'
            when sliced.has_timestamp and keyed.table_name is null
            then 'append'
            when sliced.has_timestamp
            then 'upsert'
        end as load_mode,
        cast(null as varchar) as shape_hash
    from newest
    left join keyed on {{ outstage.agreeing("newest", "keyed", ["segment", "table_name"]) }}
    left join sliced on {{ outstage.agreeing("newest", "sliced", ["segment", "table_name"]) }}
{% endmacro %}
