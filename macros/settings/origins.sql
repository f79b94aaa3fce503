{# The relation that a {model}, {source} or {relation} setting names. #}
{% macro origin_relation(origin) %}
    {% if origin.get("model") %}
        {% if outstage.user_node(origin.model).config.materialized == "ephemeral" %}
            {% do outstage.fail("the model " ~ origin.model ~ " is ephemeral. Materialize it as a view or a table.") %}
        {% endif %}
        {{ return(ref(*outstage.model_address(origin.model))) }}
    {% elif origin.get("source") %} {{ return(source(*origin.source)) }}
    {% endif %}
    {% set defaults = outstage.location_of(target) %}
    {% set parts = outstage.name_parts(origin.relation) %}
    {{ return(outstage.exact_relation(*(defaults[: 3 - parts | length] + parts))) }}
{% endmacro %}


{# The settings that may name a dataset's view, or a segment's registries. #}
{% macro origins(export) %}
    {{ return([export, export.get("workspaces"), export.get("lifecycle")] | select("mapping") | list) }}
{% endmacro %}

{% macro origin_models(export) %}
    {{ return(outstage.origins(export) | map(attribute="model") | select | list) }}
{% endmacro %}

{% macro source_ids(address) %}
    {% set named = graph.sources.values() | selectattr("source_name", "eq", address[0]) %}
    {{ return(named | selectattr("name", "eq", address[1]) | map(attribute="unique_id") | list) }}
{% endmacro %}

{# [package, name] for `name` or `package.name`. dbt warns when a package's ref leaves the package unsaid. #}
{% macro model_address(name) %} {{ return(([project_name] + name.split(".", 1))[-2:]) }} {% endmacro %}


{# The node behind a name in the settings, among those that dbt resolved for the jobs' refs. #}
{% macro user_node(name) %}
    {% set address = outstage.model_address(name) %}
    {% for job in ["outstage_events", "outstage_load_results"] %}
        {% for id in outstage.own_node(job).depends_on.nodes if id in graph.nodes and id.split(".")[1:3] == address %}
            {{ return(graph.nodes[id]) }}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The nodes that dbt builds as tables or views, other than the package's own. #}
{% macro user_relations() %}
    {{ return(
        graph.nodes.values()
        | selectattr("resource_type", "in", ["model", "seed", "snapshot"])
        | rejectattr("package_name", "eq", "outstage")
        | rejectattr("config.materialized", "eq", "ephemeral")
        | list
    ) }}
{% endmacro %}

{#
    Makes the calling model depend on what the settings name, so that dbt builds those first. It
    runs while parsing, where it passes over bad settings: the jobs report them. The runner sets
    __outstage_alone to parse the package without the user's models, when those do not parse.
#}
{% macro depends_on_settings(setting) %}
    {% set exports = var(setting, {}) %}
    {% if not execute and exports is mapping and not var("__outstage_alone", false) %}
        {% for export in exports.values() if export is mapping %}
            {% set models = export.get("models") or [] %}
            {% for name in (
                models if models is sequence and models is not string else [models]
            ) if name is string and name and not outstage.is_unrendered(name) %}
                {% do ref(*outstage.model_address(name)) %}
            {% endfor %}
            {% for origin in outstage.origins(export)
                if not outstage.is_unrendered(origin.get("model") or origin.get("source"), "pair") %}
                {% if origin.get("model") is string and origin.model %}
                    {% do ref(*outstage.model_address(origin.model)) %}
                {% elif not outstage.checked_value(origin.get("source"), "pair")[1] %} {% do source(*origin.source) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
