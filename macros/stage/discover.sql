{#
    A segment's stage: its `location`, its `objects` by name, and the `findings` about that list. Reads only the
    catalog.
#}
{% macro find_stage(run, segment) %}
    {% set locations = outstage.stage_locations(segment) %}
    {% set location, catalogs = locations[0], run.done.setdefault("stage_catalogs", {}) %}
    {% set place = outstage.qualified(location) %}
    {% if place not in catalogs %}
        {% set select = outstage.catalog_tables(location[0], [location[1]]) %}
        {% do catalogs.update({place: outstage.attempt(run, outstage.query, [select])}) %}
    {% endif %}
    {% if catalogs[place].error or locations | length > 1 %}
        {% set problem = (
            outstage.found("warehouse_error", segment.name, error=catalogs[place].error)
            if catalogs[place].error
            else outstage.found("several_schemas", segment.name, schemas=locations | map("last") | join(", "))
        ) %}
        {{ return({"location": location, "objects": {}, "findings": [problem]}) }}
    {% endif %}

    {% set models = outstage.stage_models(segment, location) %}
    {% set identifiers = catalogs[place].result | map(attribute="identifier") | list %}
    {% set objects = outstage.stage_objects(segment, location, models, identifiers) %}
    {{ return({
        "location": location,
        "objects": objects,
        "findings": outstage.stage_findings(segment, location, objects, models),
    }) }}
{% endmacro %}

{#
    What the segment publishes of the tables and views in its stage. An object has its object_name and table_name, its
    dbt `models`, its `relations`, of which a sound one has one, and the same for its table of `deletions`, if any.
#}
{% macro stage_objects(segment, location, models, identifiers) %}
    {% set found, published = outstage.prefixed_tables(segment, location, models, identifiers), {} %}
    {# Under strict a versioned model is its latest version, under the model's own name. #}
    {% for model in models if segment.strict and model.is_latest and model.name in found
        and outstage.folded(model.node.name).startswith(segment.prefix) %}
        {% do found.update({outstage.folded(model.node.name): found.pop(model.name)}) %}
    {% endfor %}

    {% for name, table in found | dictsort(case_sensitive=true) %}
        {% set model = table.models[0] if table.models else {} %}
        {% if not segment.strict or model.is_listed or name in segment.shared or model.name in segment.shared
            or not (segment.lists_models or model.is_latest == false) %}
            {% do published.update({
                name: dict(table, object_name=name, table_name=name.removeprefix(segment.prefix))
            }) %}
        {% endif %}
    {% endfor %}

    {% set objects = {} %}
    {% for name, object in published.items()
        if not object.table_name.startswith("deleted_") or segment.prefix ~ object.table_name[8:] not in found %}
        {% set deletions_name = segment.prefix ~ "deleted_" ~ object.table_name %}
        {% set deletions = found.get(deletions_name) %}
        {% do objects.update({name: dict(
            object,
            deletions=deletions and dict(deletions, object_name=deletions_name),
            models=object.models + (deletions.models if deletions else []),
        )}) %}
    {% endfor %}
    {{ return(objects) }}
{% endmacro %}

{# By folded name: each table or view with the prefix, and each listed model that should be one. #}
{% macro prefixed_tables(segment, location, models, identifiers) %}
    {% set own_models = graph.nodes.values() | selectattr("package_name", "eq", "outstage") %}
    {% set own_tables = outstage.all_folded(
        own_models | selectattr("resource_type", "eq", "model") | map(attribute="alias")
    ) %}
    {% set found = {} %}
    {% for identifier, name in zip(identifiers, outstage.all_folded(identifiers))
        if name.startswith(segment.prefix) and name != segment.prefix and name not in own_tables
        and not modules.re.search("^outstage_snapshot_|__dbt_(tmp|backup)", name) %}
        {% do found.setdefault(name, {"relations": [], "models": []}).relations.append(
            outstage.qualified(location + [identifier])
        ) %}
    {% endfor %}

    {% for model in models if model.is_in_stage %}
        {% set is_elsewhere = model.name != outstage.folded(model.node.alias) or outstage.deferred_node(model.node) %}
        {% set relation = is_elsewhere and outstage.model_relation(model.node, identifiers) %}
        {% if relation or model.is_listed or model.name in found %}
            {% set relations = [relation] if relation else found.get(model.name, {}).get("relations", []) %}
            {% do found.update({model.name: {"relations": relations, "models": [model]} }) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
