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

{% macro stage_location_columns() %}
    {{ return({"segment": "text", "database_name": "text", "schema_name": "text", "prefix": "text"}) }}
{% endmacro %}

{% macro all_stages(run) %}
    {% set rows = [] %}
    {% for name, segment in run.settings.segments.items() %}
        {% for database, schema in outstage.stage_locations(segment) %}
            {% do rows.append([name, database, schema, segment.prefix]) %}
        {% endfor %}
    {% endfor %}
    {{ return(outstage.given_rows(outstage.stage_location_columns(), rows)) }}
{% endmacro %}

{#
    A segment's stage: its `location`, the dbt `models` that concern it, and its `objects`, also as `rows`.
    `all_objects` has those that strict passes over too.
#}
{% macro find_stage(run, segment) %}
    {% set locations = outstage.stage_locations(segment) %}
    {% if locations | length > 1 %}
        {% set schemas = locations | map("last") | join(", ") %}
        {% do outstage.fail(
            "Segment " ~ segment.name ~ ": its models are in several schemas (" ~ schemas
            ~ "). Build them in one, or set schema."
        ) %}
    {% endif %}
    {% set location = locations[0] %}

    {% set found = outstage.stage_models(segment, location) %}
    {% set built = outstage.nested(outstage.catalog_tables(location[0], [location[1]])) %}
    {% set stand_ins = dict(outstage.fetch(outstage.stand_ins(found.elsewhere, built)).rows) if found.elsewhere else {} %}
    {% set catalog = (
        "(select identifier from " ~ built ~ " as built union select identifier from "
        ~ outstage.given_values("identifier", stand_ins | list) ~ " as stand_ins)"
    ) if stand_ins else built %}
    {% set objects = outstage.objects_in(catalog, found.models, segment) %}
    {{ return(dict(objects, location=location, models=found.models, stand_ins=stand_ins)) }}
{% endmacro %}

{# Which of a catalog's tables and views the segment publishes. #}
{% macro objects_in(catalog, models, segment) %}
    {% set own_tables = (
        graph.nodes.values() | selectattr(
            "package_name", "eq", "outstage"
        ) | selectattr("resource_type", "eq", "model") | map(attribute="alias") | map("lower") | list
    ) %}
    {% set all = outstage.read_objects(outstage.stage_objects(catalog, models, segment.prefix, own_tables)) %}
    {% set shared = outstage.given_values("object_name", segment.shared) %}
    {% set published = outstage.read_objects(
        outstage.listed_objects(all.objects, models, shared, segment.prefix, segment.lists_models)
    ) if segment.strict else all %}
    {{ return(dict(published, all_objects=all.objects)) }}
{% endmacro %}

{% macro stage_relation(stage, identifier) %}
    {{ return(stage.stand_ins.get(identifier) or outstage.qualified(stage.location + [identifier])) }}
{% endmacro %}

{# The catalog is read once, so that every later step sees the same objects. #}
{% macro read_objects(select) %}
    {% set found, rows = outstage.fetch(select), [] %}
    {% for values in found.rows %} {% do rows.append(dict(zip(found.names, values))) %} {% endfor %}
    {% set objects = outstage.given_rows(outstage.stage_object_columns(), found.rows | map("list") | list) %}
    {{ return({"objects": objects, "rows": rows}) }}
{% endmacro %}

{% macro stage_column_columns() %}
    {{ return({
        "object_name": "text",
        "table_name": "text",
        "column_position": "integer",
        "column_name": "text",
        "data_type": "text",
        "kind": "text",
    }) }}
{% endmacro %}

{# The `columns` of every object that can be read, and the `errors` of those that fail, such as a broken view. #}
{% macro describe_stage(run, stage) %}
    {% set columns, errors = [], [] %}
    {% for object in stage.rows if object.is_readable %}
        {% set relation = outstage.stage_relation(stage, object.identifier) %}
        {% set described = outstage.attempt(
            run, outstage.column_rows, [relation, object.object_name, object.table_name]
        ) %}
        {% if described.error %} {% do errors.append([object.object_name, described.error]) %}
        {% else %} {% do columns.extend(described.result) %}
        {% endif %}
    {% endfor %}
    {{ return({
        "columns": outstage.load_rows(run, "stage_columns", outstage.stage_column_columns(), columns),
        "errors": outstage.load_rows(run, "read_errors", {"object_name": "text", "read_error": "text"}, errors),
    }) }}
{% endmacro %}

{% macro column_rows(relation, object_name, table_name) %}
    {% set rows = [] %}
    {% for column in outstage.describe(relation, known_to_exist=true) %}
        {% do rows.append([object_name, table_name, loop.index, column.name, column.data_type, column.kind]) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}

{# `grain` is {object: [columns]}. #}
{% macro given_grains(grain) %}
    {% set rows = [] %}
    {% for object_name, names in grain.items() %}
        {% for name in names %} {% do rows.append([object_name, name]) %} {% endfor %}
    {% endfor %}
    {{ return(outstage.given_rows({"object_name": "text", "key_name": "text"}, rows)) }}
{% endmacro %}

{# `hide` is {object: [columns]}. #}
{% macro given_hidden(hide) %}
    {{ return("(select object_name, key_name as hidden_name from " ~ outstage.given_grains(hide) ~ " as given)") }}
{% endmacro %}
