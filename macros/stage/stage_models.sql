{# Each [database, schema] that a segment's settings point at. More than one is a mistake. #}
{% macro stage_locations(segment) %}
    {% set default = outstage.location_of(target) %}
    {% if segment.schema %} {{ return([([default[0]] + outstage.name_parts(segment.schema))[-2:]]) }} {% endif %}
    {% set locations = [] %}
    {% for name in segment.models %}
        {% set location = outstage.location_of(outstage.user_node(name)) %}
        {% if location not in locations %} {% do locations.append(location) %} {% endif %}
    {% endfor %}
    {{ return(locations or [default]) }}
{% endmacro %}

{#
    The user's models that the segment lists, and those that dbt builds into its stage. Each has its `node`, its folded
    `name` in the stage, is_listed, is_in_stage, and if it is a version, whether it is_latest.
#}
{% macro stage_models(segment, location) %}
    {% set listed, models = [], [] %}
    {% for name in segment.models %} {% do listed.append(outstage.user_node(name).unique_id) %} {% endfor %}
    {% for node in graph.nodes.values()
        if node.resource_type in ("model", "seed", "snapshot") and node.package_name != "outstage" %}
        {% set is_listed = node.unique_id in listed %}
        {% set is_named = is_listed or outstage.folded(node.config.alias or node.name) in segment.shared %}
        {% set name = outstage.folded(outstage.stage_name(node, segment.prefix) if is_named else node.alias) %}
        {% set is_in_stage = (
            name.startswith(segment.prefix)
            and node.config.materialized != "ephemeral"
            and [node.database, node.schema] | map("lower") | list == location | map("lower") | list
        ) %}
        {% set is_latest = (
            node.version | string == node.latest_version | string if node.get("version") is not none else none
        ) %}
        {% do models.append(
            {"node": node, "name": name, "is_listed": is_listed, "is_in_stage": is_in_stage, "is_latest": is_latest}
        ) if is_in_stage or is_listed %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}

{# Where generate_alias_name has made out_orders into ann_out_orders, the object is still out_orders. #}
{% macro stage_name(node, prefix) %}
    {% set own_name = node.config.alias or node.name ~ (
        "_v" ~ node.version | string | replace(".", "_") if node.get("version") is not none else ""
    ) %}
    {% set has_prefix = outstage.folded(own_name).startswith(prefix) %}
    {{ return(own_name if has_prefix and not outstage.folded(node.alias).startswith(prefix) else node.alias) }}
{% endmacro %}

{#
    The relation to read for a model, or none if it is not built. As with ref, a deferred one is read where the model is
    not built, or where --favor-state says so.
#}
{% macro model_relation(node, identifiers) %}
    {% set own, deferred = outstage.place_of(node), outstage.deferred_node(node) %}
    {% set favors_deferred = invocation_args_dict.get("favor_state") and node.unique_id not in selected_resources %}
    {% if deferred and (favors_deferred or own.identifier not in identifiers) %}
        {{ return(outstage.place_of(deferred).relation) }}
    {% endif %}
    {{ return(own.relation if own.identifier in identifiers else none) }}
{% endmacro %}

{# {object: node IDs} for the objects that the segment would publish if all its stage's models were built. #}
{% macro published_models(segment) %}
    {% set location = outstage.stage_locations(segment)[0] %}
    {% set models, published = outstage.stage_models(segment, location), {} %}
    {% set built = outstage.stored_names(
        models | selectattr("is_in_stage") | map(attribute="node.alias") | list, "identifier"
    ) %}
    {% for name, object in outstage.stage_objects(segment, location, models, built).items() %}
        {% do published.update({name: object.models | map(attribute="node.unique_id") | list}) %}
    {% endfor %}
    {{ return(published) }}
{% endmacro %}
