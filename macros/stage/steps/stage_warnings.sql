{# A rule: the settings and the stage disagree. `named_objects` are those in `shared`, `grain` and `global_keys`. #}
{% macro stage_warnings(stage_objects, models, named_objects, segment, location) %}
    {% set segment_name = outstage.literal(segment.name) %}
    with
        models as (select * from {{ models }} as given_models),

        nearest_objects as (
            select named.object_name as given_name, objects.object_name as nearest_name
            from {{ named_objects }} as named
            left join
                {{ stage_objects }} as objects on {{ outstage.is_near("named.object_name", "objects.object_name") }}
            qualify
                row_number() over (
                    partition by named.object_name
                    order by
                        {{ outstage.edit_distance("named.object_name", "objects.object_name") }}, objects.object_name
                )
                = 1
        )

    select distinct
        'unlisted_model' as code,
        {{ segment_name }} as subject,
        {{ outstage.say(
            "dbt may build {model_name} after it is distributed. Add it to outstage_segments.{segment}.models.",
            segment=segment_name,
        ) }} as message
    from models
    where
        is_in_stage and model_name not in (select model_name from models where is_listed)
        {% if segment.strict %} and alias in (select lower(identifier) from {{ stage_objects }} as objects) {% endif %}

    {% if not segment.strict %}
        union all

        select
            'other_version',
            {{ segment_name }},
            {{ outstage.say(
                "{model_name} has several versions, so {alias} is published too, as {table_name}, and dbt may build it"
                ~ " after that. To publish only the latest, under the model's own name, remove strict: false.",
                table_name="substr(alias, " ~ (segment.prefix | length + 1) ~ ")",
            ) }}
        from models
        where is_in_stage and not is_listed and model_name in (select model_name from models where is_listed)
    {% endif %}

    union all

    select
        'model_outside_stage',
        {{ segment_name }},
        {{ outstage.say(
            "The model {model_name} is not distributed: it is no table or view of {schema}"
            ~ " whose name starts with {prefix}.",
            schema=outstage.literal(location[1]),
            prefix=outstage.literal(segment.prefix),
        ) }}
    from models
    where is_listed and not is_in_stage

    union all

    select
        'unknown_object',
        {{ segment_name }},
        {{ outstage.say("shared, grain or global_keys names {given_name}, which is not in the stage.") }}
        || coalesce({{ outstage.say(" Did you mean {nearest_name}?") }}, '')
    from nearest_objects
    where given_name is distinct from nearest_name
{% endmacro %}
