{% macro snapshot_fields(run, snapshot_name) %}
    {% set columns = outstage.describe(outstage.private_table(run, snapshot_name), known_to_exist=true) %}
    {{ return(outstage.fields_among(columns)) }}
{% endmacro %}

{#
    Names the object's next snapshot, and lists it as Outstage's before it exists. Only listed ones are replaced or
    dropped.
#}
{% macro claim_snapshot(run, load, catalog) %}
    {% set object = {"segment": load.segment, "table_name": load.table_name} %}
    {% set stem = "outstage_snapshot_{}_{}{}_v".format(
        modules.re.sub("[^a-z0-9]", "_", load.table_name)[:60],
        local_md5(tojson(object))[:12],
        outstage.bucket_mark(load),
    ) %}
    {% set versions = run.state.object_versions %}
    {% set next = outstage.query(
        outstage.next_snapshot(versions, catalog, run.home[1], stem, load.snapshot_version | int)
    )[0] %}
    {% if not next.is_listed %}
        {% do outstage.send(outstage.insert_values(versions, [dict(object, snapshot_name=next.snapshot_name)])) %}
    {% endif %}
    {{ return({"snapshot_name": next.snapshot_name, "snapshot_version": next.snapshot_version | int}) }}
{% endmacro %}

{% macro version_of(snapshot_name) -%}
    cast({{ outstage.replace_matches(snapshot_name, "^.*_v", "") }} as bigint)
{%- endmacro %}

{% macro unused_snapshots(run, catalog) %}
    {% set state = run.state %}
    {% set objects = outstage.nested(outstage.stored_objects(state.objects, catalog, run.home[1])) %}
    {{ return(
        outstage.unused_snapshots_plan(state.object_versions, objects, state.fields, state.workspace_tables, run.home[1])
    ) }}
{% endmacro %}

{# Returns its failures. #}
{% macro drop_unused_snapshots(run, catalog, failures) %}
    {% set plan = outstage.unused_snapshots(run, catalog) %}
    {{ return(outstage.apply_plan(run, plan, outstage.snapshot_actions(), failures)) }}
{% endmacro %}

{% macro snapshot_actions() %}
    {{ return({
        "drop": {
            "label": "dropping old snapshots",
            "statements": outstage.drop_snapshot_statements,
            "records": outstage.forget_snapshots,
            "scope": "table",
        },
    }) }}
{% endmacro %}

{% macro drop_snapshot_statements(run, row) %}
    {{ return(["drop table if exists " ~ outstage.private_table(run, row.snapshot_name)]) }}
{% endmacro %}

{% macro forget_snapshots(run, rows) %}
    {{ return([outstage.delete_listed(run.state.object_versions, rows, ["snapshot_name"])]) }}
{% endmacro %}
