{#
    The user's models that the segment lists, and those that dbt builds into its stage, as the relation `models`.
    `elsewhere` has those that may have to be read from elsewhere than their name says, and is none if there are no such.
    `node_ids` has those in the stage, by their alias in lowercase.
#}
{% macro stage_models(segment, location) %}
    {% set listed, rows, elsewhere, node_ids = [], [], [], {} %}
    {% for name in segment.models %} {% do listed.append(outstage.user_node(name).unique_id) %} {% endfor %}
    {% for node in graph.nodes.values()
        if node.resource_type in ("model", "seed", "snapshot") and node.package_name != "outstage" %}
        {% set is_listed = node.unique_id in listed %}
        {% set is_named = is_listed or (node.config.alias or node.name) | lower in segment.shared %}
        {% set alias = outstage.stage_name(node, segment.prefix) if is_named else node.alias %}
        {% set is_in_stage = (
            alias.lower().startswith(segment.prefix)
            and node.config.materialized != "ephemeral"
            and [node.database, node.schema] | map("lower") | list == location | map("lower") | list
        ) %}
        {% if is_in_stage or is_listed %}
            {% set is_latest = (
                node.get("version") is not none and node.version | string == node.latest_version | string
            ) %}
            {% do rows.append([node.name, alias | lower, is_listed, is_in_stage, is_latest]) %}
        {% endif %}
        {% do node_ids.update({alias | lower: node.unique_id}) if is_in_stage %}
        {% if is_in_stage and (alias != node.alias or outstage.deferred_node(node)) %}
            {% do elsewhere.append(outstage.whereabouts(node, alias)) %}
        {% endif %}
    {% endfor %}
    {{ return({
        "models": outstage.given_rows(outstage.stage_model_columns(), rows),
        "elsewhere": outstage.given_rows(outstage.whereabouts_columns(), elsewhere) if elsewhere else none,
        "node_ids": node_ids,
    }) }}
{% endmacro %}

{# {object: node ID} for the objects that the segment would publish if all its stage's models were built. #}
{% macro published_models(segment) %}
    {% set found, published = outstage.stage_models(segment, outstage.stage_locations(segment)[0]), {} %}
    {% set catalog = outstage.given_values("identifier", found.node_ids | list) %}
    {% for object in outstage.objects_in(catalog, found.models, segment).rows if object.identifier %}
        {% do published.update({object.object_name: found.node_ids[object.identifier]}) %}
    {% endfor %}
    {{ return(published) }}
{% endmacro %}

{% macro stage_model_columns() %}
    {{ return({
        "model_name": "text",
        "alias": "text",
        "is_listed": "boolean",
        "is_in_stage": "boolean",
        "is_latest_version": "boolean",
    }) }}
{% endmacro %}

{# Where generate_alias_name has made out_orders into ann_out_orders, the object is still out_orders. #}
{% macro stage_name(node, prefix) %}
    {% set own_name = node.config.alias or node.name ~ (
        "_v" ~ node.version | string | replace(".", "_") if node.get("version") is not none else ""
    ) %}
    {% set has_lost_prefix = own_name.lower().startswith(prefix) and not node.alias.lower().startswith(prefix) %}
    {{ return(own_name if has_lost_prefix else node.alias) }}
{% endmacro %}

{% macro whereabouts(node, name) %}
    {% set own, deferred = outstage.place_of(node), outstage.deferred_node(node) %}
    {{ return([
        outstage.stored_name(name, "identifier"),
        own.identifier,
        own.relation,
        outstage.place_of(deferred).relation if deferred else none,
        invocation_args_dict.get("favor_state", false) and node.unique_id not in selected_resources,
    ]) }}
{% endmacro %}
