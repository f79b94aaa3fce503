{#
    The name and version of an object's next snapshot. It passes over any table of such a name that Outstage did not
    make.
#}
{% macro next_snapshot(versions, catalog, home_schema, stem, current_version) %}
    with
        taken as (
            select {{ current_version }} as snapshot_version
            union all
            select cast(substr(identifier, {{ stem | length + 1 }}) as bigint)
            from {{ catalog }} as existing
            where
                schema_name = {{ outstage.literal(home_schema) }}
                and {{ outstage.matches("lower(identifier)", stem ~ "[0-9]{1,15}") }}
                and lower(identifier) not in (select snapshot_name from {{ versions }} as versions)
        ),

        named as (
            select
                max(snapshot_version) + 1 as snapshot_version,
                {{ outstage.literal(stem) }} || cast(max(snapshot_version) + 1 as varchar) as snapshot_name
            from taken
        )

    select named.*, versions.snapshot_name is not null as is_listed
    from named
    left join {{ versions }} as versions on named.snapshot_name = versions.snapshot_name
{% endmacro %}
