{#
    The relation to read for each model that has another alias than its name, or that --defer knows. As with ref, a
    deferred one stands in where the model is not built, or where --favor-state says so.
#}
{% macro stand_ins(whereabouts, catalog) %}
    select
        models.identifier,
        case
            when existing.identifier is null or models.favors_deferred
            then coalesce(models.deferred_relation, models.own_relation)
            else models.own_relation
        end as relation
    from {{ whereabouts }} as models
    left join {{ catalog }} as existing on models.own_identifier = existing.identifier
    where existing.identifier is not null or models.deferred_relation is not null
{% endmacro %}

{% macro whereabouts_columns() %}
    {{ return({
        "identifier": "text",
        "own_identifier": "text",
        "own_relation": "text",
        "deferred_relation": "text",
        "favors_deferred": "boolean",
    }) }}
{% endmacro %}
