{#
    A rule: dbt builds a model, seed or snapshot into a workspace's schema. With a workspace table's name it would
    replace that table with rows that nobody filtered.
#}
{% macro model_clashes(registry, built_relations, stage_objects, segment) %}
    with
        neighbours as (
            select
                registry.workspace_id,
                registry.schema_name,
                built.model_name,
                built.identifier,
                lower(built.identifier) in (select table_name from {{ stage_objects }} as objects) as is_namesake
            from {{ registry }} as registry
            inner join {{ built_relations }} as built on registry.schema_name = built.schema_name
            where registry.segment = {{ outstage.literal(segment.name) }}
        )

    select
        'model_is_workspace_table' as code,
        {{ outstage.literal(segment.name) }} as subject,
        {{ outstage.say(
            "dbt builds {model_name} as {schema_name}.{identifier}, which is a table of the workspace {workspace_id}."
            ~ " Give that client another workspace_id, or the model another schema."
        ) }} as message
    from neighbours
    where is_namesake

    union all

    select
        'model_in_workspace',
        {{ outstage.literal(segment.name) }},
        {{ outstage.say(
            "dbt builds {model} into {schema_name}, the schema of the workspace {workspace_id}, whose readers may see"
            ~ " it. Give that client another workspace_id, or the model another schema.",
            model="min(model_name)",
        ) }}
    from neighbours
    group by workspace_id, schema_name
    having not {{ outstage.any_row("is_namesake") }}
{% endmacro %}
