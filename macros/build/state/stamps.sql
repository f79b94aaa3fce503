{#
    What the state says of itself:
    format      its format; 1 if it does not say
    is_stamped  whether it says that it belongs where it is
    moved_from  the [database, schema] that it names instead, if any

    Workspaces carry the stamp too, since their table alone could be copied into a state that has its own outstage_meta.
#}
{% macro read_stamps(tables) %}
    {% set row = outstage.stamped_row(tables) %}
    {% set format = row.format_version | int if row.format_version else 1 %}
    {% set stamps = [[row.database_name, row.meta_schema] if row.format_version else none] %}

    {% if tables.workspaces.kind and format <= outstage.state_format() %}
        {% set format = format if "state_schema" in row else 1 %}
        {% if row.schema_name %}
            {% do stamps.append(
                [row.state_database, row.state_schema] if row.state_schema else none
            ) %}
        {% endif %}
    {% endif %}

    {% set foreign = stamps | reject("eq", tables.meta.location) | list %}
    {{ return({"format": format, "is_stamped": not foreign, "moved_from": foreign | select | first or none}) }}
{% endmacro %}

{#
    The newest row of outstage_meta and any of outstage_workspaces, as one row. It has every column of the second,
    since those differ between formats, and nulls for a table that is empty.
#}
{% macro stamped_row(tables) %}
    {% if not tables.meta.kind and not tables.workspaces.kind %} {{ return({}) }} {% endif %}
    {% set both %}
        select *
        from (select 1 as one) as one_row
        left join
            {% if tables.meta.kind %} (
                select format_version, database_name, schema_name as meta_schema from {{ tables.meta.relation }}
                order by format_version desc limit 1
            )
            {% else %} {{ outstage.no_rows({"format_version": "integer"}) }}
            {% endif %} as meta on true
        left join
            {% if tables.workspaces.kind %} (select * from {{ tables.workspaces.relation }} limit 1)
            {% else %} {{ outstage.no_rows({"schema_name": "text"}) }}
            {% endif %} as workspace on true
    {% endset %}
    {{ return(outstage.query(both)[0]) }}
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
