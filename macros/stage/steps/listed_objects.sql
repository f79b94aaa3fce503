{#
    The stage under `strict`: the objects in `models` or `shared`, or every one where the segment has no `models`. A
    versioned model is its latest version, under the model's own name.
#}
{% macro listed_objects(stage_objects, models, shared_objects, prefix, lists_models=true) %}
    with
        models as (select * from {{ models }} as given_models where is_in_stage),

        versioned as (
            select alias, lower(model_name) as object_name
            from models
            where is_latest_version and {{ outstage.starts_with("lower(model_name)", prefix) }}
        ),

        listed as (
            select alias
            from models
            where is_listed
            union
            select coalesce(versioned.alias, shared.object_name)
            from {{ shared_objects }} as shared
            left join versioned on shared.object_name = versioned.object_name
            {% if not lists_models %}
                union
                select objects.object_name
                from {{ stage_objects }} as objects
                left join models on objects.object_name = models.alias
                left join models as latest on models.model_name = latest.model_name and latest.is_latest_version
                left join versioned on objects.object_name = versioned.object_name
                where objects.object_name = coalesce(versioned.alias, latest.alias, objects.object_name)
            {% endif %}
        ),

        named as (
            select coalesce(versioned.object_name, objects.object_name) as object_name, objects.* exclude (object_name)
            from {{ stage_objects }} as objects
            inner join listed on objects.object_name = listed.alias
            left join versioned on listed.alias = versioned.alias
        )

    select
        object_name,
        substr(object_name, {{ prefix | length + 1 }}) as table_name,
        min(identifier) as identifier,
        count(*) > 1 or {{ outstage.any_row("is_ambiguous") }} as is_ambiguous,
        count(*) = 1 and {{ outstage.any_row("is_readable") }} as is_readable
    from named
    group by object_name
    order by object_name
{% endmacro %}
