{#
    What the state says of itself:
    format      its format; 1 if it does not say
    is_stamped  whether it says that it belongs where it is
    moved_from  the [database, schema] that it names instead, if any

    Workspaces carry the stamp too, since their table alone could be copied into a state that has its own outstage_meta.
#}
{% macro read_stamps(tables) %}
    {# Every column, since the columns differ between formats. #}
    {% set meta = outstage.query(
        "select * from " ~ tables.meta.relation ~ " order by format_version desc"
    ) if tables.meta.kind %}
    {% set format = meta[0].format_version | int if meta else 1 %}
    {% if format == outstage.state_format() and (meta[0].revision or 0) < outstage.format_revision() %}
        {% set format = format - 1 %}
    {% endif %}
    {% set stamps = [[meta[0].database_name, meta[0].schema_name] if meta else none] %}

    {% if tables.workspaces.kind and format <= outstage.state_format() %}
        {% set sample = outstage.fetch("select * from " ~ tables.workspaces.relation ~ " limit 1") %}
        {% set format = format if "state_schema" in sample.names else 1 %}
        {% for values in sample.rows %}
            {% set row = dict(zip(sample.names, values)) %}
            {% do stamps.append([row.state_database, row.state_schema] if row.state_schema else none) %}
        {% endfor %}
    {% endif %}

    {% set foreign = stamps | reject("eq", tables.meta.location) | list %}
    {{ return({"format": format, "is_stamped": not foreign, "moved_from": foreign | select | first | default(none)}) }}
{% endmacro %}

{% macro write_stamps(run, has_workspaces) %}
    {% set database, schema = run.state_location %}
    {% set stamp = {
        "format_version": outstage.state_format(),
        "revision": outstage.format_revision(),
        "database_name": database,
        "schema_name": schema,
    } %}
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
