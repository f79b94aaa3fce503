{# The stage: each table or view with the prefix, and each listed model that should be one but is not built. #}
{% macro stage_objects(catalog, models, prefix, own_tables) %}
    with
        named as (
            select {{ outstage.exact_text("lower(identifier)") }} as object_name, identifier
            from {{ catalog }} as existing
        ),

        built as (
            select object_name, min(identifier) as identifier, count(*) > 1 as is_ambiguous
            from named
            where
                {{ outstage.starts_with("object_name", prefix) }}
                and object_name <> {{ outstage.literal(prefix) }}
                and not {{ outstage.starts_with("object_name", "outstage_snapshot_") }}
                and not {{ outstage.is_in("object_name", own_tables) }}
                and not contains(object_name, '__dbt_tmp')
                and not contains(object_name, '__dbt_backup')
            group by object_name
        ),

        objects as (
            select *
            from built
            union all
            select distinct alias, null, false
            from {{ models }} as models
            where is_listed and is_in_stage and alias not in (select object_name from built)
        )

    select
        object_name,
        substr(object_name, {{ prefix | length + 1 }}) as table_name,
        identifier,
        is_ambiguous,
        identifier is not null and not is_ambiguous and not {{ outstage.is_unsendable("identifier") }} as is_readable
    from objects
    order by object_name
{% endmacro %}

{% macro stage_object_columns() %}
    {{ return({
        "object_name": "text",
        "table_name": "text",
        "identifier": "text",
        "is_ambiguous": "boolean",
        "is_readable": "boolean",
    }) }}
{% endmacro %}
