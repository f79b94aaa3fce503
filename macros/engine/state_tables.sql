{#
    The whole of a state table's model. The table is created once, and then only jobs write it.
    columns        {name: kind}
    writer         "ingest" or "distribute" if that job needs the table, "runner" if only the runner does. Rows in one
                   of a writer's tables prove that its others once existed.
    is_disposable  whether a missing table is simply created again, since it holds nothing that runs do not restore
    since_format   the state format that added it
    has_blank_row  whether it is created with one row of nulls
    hash_columns   texts that are mostly hashes, and so not worth compressing
    sought_by      the columns by which a few of many rows are read
    job            a macro that runs when dbt builds the model
#}
{% macro state_table(
    columns, writer=none, is_disposable=false, since_format=1, has_blank_row=false, job=none, hash_columns=[],
    sought_by=[]
) %}
    {% set definition = {
        "columns": columns,
        "writer": writer,
        "is_disposable": is_disposable,
        "since_format": since_format,
        "has_blank_row": has_blank_row,
        "hash_columns": hash_columns,
        "sought_by": sought_by,
    } %}
    {# The runner creates the tables too, and finds their definitions in the graph. #}
    {{ config(
        materialized="outstage_state",
        schema=var("outstage_schema", none),
        full_refresh=false,
        meta={"outstage_state": definition, "outstage_job": job},
    ) }}
    {% if model.name != "outstage_meta" %} {% do outstage.depends_on(["outstage_meta"]) %} {% endif %}
    {% if execute and model.resource_type == "model" and model.config.materialized != "outstage_state" %}
        {% do outstage.fail(
            "A project-wide +materialized setting would replace " ~ model.name ~ " and lose its rows."
            ~ " In dbt_project.yml, move that setting under your own project's name."
        ) %}
    {% endif %}
    {{ outstage.initial_rows(definition) if execute }}
{% endmacro %}

{% macro initial_rows(definition) %}
    {% set nothing = outstage.empty_select(definition.columns) %}
    {% if definition.has_blank_row %}
        select nothing.* from (select 1 as one) as one_row left join ({{ nothing }}) as nothing on false
    {% else %} {{ nothing }}
    {% endif %}
{% endmacro %}

{# Makes dbt build these models of the package first. #}
{% macro depends_on(names) %}
    {% if not execute %} {% for name in names %} {% do ref("outstage", name) %} {% endfor %} {% endif %}
{% endmacro %}

{% macro own_node(name) %}
    {{ return(graph.nodes.get("model.outstage." ~ name) or outstage.fail(
        "The package's model " ~ name ~ " is disabled. Enable all of the package's models, or none."
    )) }}
{% endmacro %}

{# Each state table's definition and place, by its model's name without the outstage_ prefix. #}
{% macro state_tables() %}
    {% set tables = {} %}
    {% for id, node in graph.nodes.items()
        if id.startswith("model.outstage.") and node.config.meta.get("outstage_state") %}
        {% do tables.update(
            {node.name.removeprefix("outstage_"): dict(node.config.meta.outstage_state, **outstage.place_of(node))}
        ) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{# `location` and `identifier` find it in the catalog. `schema` and `relation` are SQL, and can create it. #}
{% macro place_of(node) %}
    {% set location = outstage.location_of(node) %}
    {% set schema = outstage.created_name(node.schema, "schema") %}
    {{ return({
        "node_id": node.unique_id,
        "location": location,
        "identifier": outstage.stored_name(node.alias, "identifier"),
        "schema": outstage.schema_sql(location[0], schema),
        "relation": outstage.qualified([location[0], schema, outstage.created_name(node.alias, "identifier")]),
    }) }}
{% endmacro %}

{# The package's one view over the state. #}
{% macro state_view() %}
    {{ return(outstage.place_of(outstage.own_node("outstage_unregistered_clients"))) }}
{% endmacro %}

{% macro state_columns(name) %}
    {% set node = outstage.own_node(name if name == "export_summary" else "outstage_" ~ name) %}
    {{ return(node.config.meta.outstage_state.columns) }}
{% endmacro %}

{# A table of Outstage's own that is no model, such as a snapshot. #}
{% macro private_table(run, name) %}
    {{ return(outstage.qualified(run.home + [name] | map(run.identifier_case) | list)) }}
{% endmacro %}

{# Funnel's columns. #}
{% macro summary_columns() %}
    {{ return({
        "account_id": "text",
        "export_id": "text",
        "run_id": "text",
        "total_count": "integer",
        "fail_count": "integer",
        "success_count": "integer",
        "status": "text",
        "start_at": "timestamp",
        "end_at": "timestamp",
        "message": "text",
        "files": "array",
    }) }}
{% endmacro %}
