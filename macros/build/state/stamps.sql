{#
    What the state says of itself:
    format      its format; 1 if it does not say
    is_stamped  whether it says that it belongs where it is
    moved_from  the [database, schema] that it names instead, if any

    Workspaces carry the stamp too, since their table alone could be copied into a state that has its own outstage_meta.
#}
{% macro read_stamps(tables) %}
    {% set meta, workspace = outstage.stamped_rows(tables) %}
    {% set format = meta.format_version | int if meta.format_version else 1 %}
    {% set stamps = [[meta.database_name, meta.schema_name] if meta.format_version else none] %}

    {% if tables.workspaces.kind and format <= outstage.state_format() %}
        {% set format = format if "state_schema" in workspace else 1 %}
        {% if workspace.schema_name %}
            {% do stamps.append(
                [workspace.state_database, workspace.state_schema] if workspace.state_schema else none
            ) %}
        {% endif %}
    {% endif %}

    {% set foreign = stamps | reject("eq", tables.meta.location) | list %}
    {{ return({"format": format, "is_stamped": not foreign, "moved_from": foreign | select | first | default(none)}) }}
{% endmacro %}

{#
    The newest row of outstage_meta and any of outstage_workspaces, in one round trip. Each has every column, since
    those differ between formats, and nulls if its table is empty.
#}
{% macro stamped_rows(tables) %}
    {% if not tables.meta.kind and not tables.workspaces.kind %} {{ return([{}, {}]) }} {% endif %}
    {% set blank = outstage.no_rows({"blank": "text"}) %}
    {% set both %}
        select meta.*, boundary.outstage_boundary, workspace.*
        from (select 1 as outstage_boundary) as boundary
        left join
            {% if tables.meta.kind %} (select * from {{ tables.meta.relation }} order by format_version desc limit 1)
            {% else %} {{ blank }}
            {% endif %} as meta on true
        left join
            {% if tables.workspaces.kind %} (select * from {{ tables.workspaces.relation }} limit 1)
            {% else %} {{ blank }}
            {% endif %} as workspace on true
    {% endset %}
    {% set result = outstage.fetch(both) %}
    {% set cells, boundary = zip(result.names, result.rows[0]) | list, result.names.index("outstage_boundary") %}
    {{ return([dict(cells[:boundary]), dict(cells[boundary + 1 :])]) }}
{% endmacro %}

{% macro write_stamps(run, has_workspaces) %}
    {% set database, schema = run.state_location %}
    {% set stamp = {"format_version": outstage.state_format(), "database_name": database, "schema_name": schema} %}
    {% set on_workspaces = {"state_database": database, "state_schema": schema} %}
    {# A newer release's row is never removed, whatever happened since the state was inspected. #}
    {% do outstage.transaction(
        [
            outstage.delete_where(run.state.meta, "format_version <= " ~ outstage.state_format()),
            outstage.insert_values(run.state.meta, [stamp]),
        ]
        + ([outstage.update_where(run.state.workspaces, on_workspaces, "true")] if has_workspaces else [])
    ) %}
{% endmacro %}
