{# Each object's newest snapshot that exists. #}
{% macro newest_snapshots(versions, catalog, home_schema) %}
    select
        versions.segment,
        versions.table_name,
        versions.snapshot_name,
        {{ outstage.version_of("versions.snapshot_name") }} as snapshot_version
    from {{ versions }} as versions
    inner join
        {{ catalog }} as existing
        on versions.snapshot_name = lower(existing.identifier)
        and existing.schema_name = {{ outstage.literal(home_schema) }}
    qualify row_number() over (partition by versions.segment, versions.table_name order by snapshot_version desc) = 1
{% endmacro %}
