{#
    The user's models that the segment lists, and those that dbt builds into its stage, as two relations. The second
    has those that may have to be read from elsewhere than their name says, and is none if there are no such.
#}
{% macro stage_models(segment, location) %}
    {% set listed, rows, elsewhere = [], [], [] %}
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
        {% if is_in_stage and (alias != node.alias or outstage.deferred_node(node)) %}
            {% do elsewhere.append(outstage.whereabouts(node, alias)) %}
        {% endif %}
    {% endfor %}
    {{ return([
        outstage.given_rows(outstage.stage_model_columns(), rows),
        outstage.given_rows(outstage.whereabouts_columns(), elsewhere) if elsewhere else none,
    ]) }}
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
