{#
    Finds the rows that an erasure asks for. Its `request` has a `client_id`, or an `object_name` and `conditions`, each
    [column, value].

    A source is a table that may hold such rows: its `relation` and `segment`, the SQL of its `fields` by their
    lowercase names, the SQL of each row's `client`, and the `client_names` that its segment has for that.
#}
{% macro source_of(run, segment_name, relation, columns, client) %}
    {% set names = outstage.field_names_of(columns | map(attribute="name")) %}
    {% set sql = columns | map(attribute="sql") | list %}
    {{ return({
        "relation": relation,
        "segment": segment_name,
        "columns": columns,
        "fields": dict(zip(names + columns | map(attribute="name") | map("lower") | list, sql + sql)),
        "client": client,
        "client_names": ["x__client_id", run.settings.segments.get(segment_name, {}).get("client_column")],
    }) }}
{% endmacro %}

{% macro snapshot_source(run, object) %}
    {% set snapshot = outstage.private_table(run, object.snapshot_name) %}
    {% set fields = outstage.snapshot_fields(run, object.snapshot_name) %}
    {{ return(outstage.source_of(run, object.segment, snapshot, fields, "x__client_id")) }}
{% endmacro %}

{# The stage objects of a segment that the request concerns. #}
{% macro stage_sources(run, segment, request) %}
    {% set stage, sources = outstage.find_stage(run, segment), [] %}
    {% for object in stage.rows if object.is_readable and request.object_name in (none, object.object_name) %}
        {% set relation = outstage.stage_relation(stage, object.identifier) %}
        {% set described = outstage.attempt(run, outstage.describe, [relation, true]) %}
        {% if described.result %}
            {% set source = outstage.source_of(run, segment.name, relation, described.result, "''") %}
            {% set client = source.fields.get(segment.client_column) or source.fields.get("x__client_id") %}
            {% do sources.append(dict(source, object_name=object.object_name, client=client or "''")) %}
        {% endif %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}

{# The SQL of a column that a request names, or none if the source lacks it. #}
{% macro column_in(source, name) %}
    {% if name | lower in source.client_names %} {{ return(source.client) }} {% endif %}
    {{ return(source.fields.get(name | lower) or source.fields.get(outstage.field_names_of([name])[0])) }}
{% endmacro %}

{# The condition on a source's rows, or none if it lacks a column. Values are compared as text, exactly. #}
{% macro row_condition(source, request) %}
    {% set terms = [] %}
    {% for name, value in request.conditions %}
        {% set column = outstage.column_in(source, name) %}
        {% if not column %} {{ return(none) }} {% endif %}
        {% do terms.append(outstage.exact_text(column) ~ " = " ~ outstage.literal(value)) %}
    {% endfor %}
    {{ return(terms | join(" and ")) }}
{% endmacro %}

{# One text that tells a row from all others, or none if the source lacks a part of the key. #}
{% macro row_identity(source, key_names) %}
    {% if not key_names or key_names | reject("in", source.fields) | list %} {{ return(none) }} {% endif %}
    {% set parts = [outstage.json_string(outstage.exact_text(source.client))] %}
    {% for name in key_names %}
        {% do parts.append("coalesce(" ~ outstage.json_string(outstage.exact_text(source.fields[name])) ~ ", '-')") %}
    {% endfor %}
    {{ return(parts | join(" || ")) }}
{% endmacro %}

{# A select of x__identity for the rows of the `witnesses` that have the columns, or none if none has. #}
{% macro witnessed_rows(witnesses, key_names, request, are_matches) %}
    {% set selects = [] %}
    {% for source in witnesses %}
        {% set identity = outstage.row_identity(source, key_names) %}
        {% set condition = outstage.row_condition(source, request) %}
        {% if identity and condition %}
            {% do selects.append("select {} as x__identity from {} where {}".format(
                identity, source.relation, condition if are_matches else "true"
            )) %}
        {% endif %}
    {% endfor %}
    {{ return(selects | join(" union ") or none) }}
{% endmacro %}

{# How many rows of a source that lacks a column might match, and have a key that no witness knows. #}
{% macro count_unwitnessed(source, witnesses, key_names, request) %}
    {% set terms = ["not x__deleted"] %}
    {% for condition in request.conditions if outstage.column_in(source, condition[0]) %}
        {% do terms.append(outstage.row_condition(source, {"conditions": [condition]})) %}
    {% endfor %}
    {% set unwitnessed %}
        select {{ outstage.row_identity(source, key_names) }} as x__identity
        from {{ source.relation }}
        where {{ terms | join(" and ") }}
        except
        select x__identity from ({{ outstage.witnessed_rows(witnesses, key_names, request, false) }}) as witnessed
    {% endset %}
    {{ return(outstage.count_rows(outstage.nested(unwitnessed))) }}
{% endmacro %}

{#
    row_condition, and where a column is or once was hidden, one by the `key` found elsewhere: its `names` and its
    `identities`. None if neither can be had.
#}
{% macro erasing_condition(source, key, request) %}
    {% set by_value = outstage.row_condition(source, request) %}
    {% set identity = key.identities and outstage.row_identity(source, key.names) %}
    {% if not identity %} {{ return(by_value) }} {% endif %}
    {% set by_key = identity ~ " in (select x__identity from " ~ key.identities ~ ")" %}
    {% if not by_value %} {{ return(by_key) }} {% endif %}
    {% set blanks = [] %}
    {% for name, value in request.conditions %}
        {% do blanks.append(outstage.column_in(source, name) ~ " is null") %}
    {% endfor %}
    {{ return("(({}) or (({}) and {}))".format(by_value, blanks | join(" or "), by_key)) }}
{% endmacro %}
