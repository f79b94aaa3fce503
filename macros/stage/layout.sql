{# A column's name in a workspace: the stage's, without its role's prefix. #}
{% macro field_name(column_name) %} {{ return(modules.re.sub("(?i)^(cp|[alfdr])__", "", column_name)) }} {% endmacro %}

{# The folded field names that the settings, or a command, may mean by these column names. #}
{% macro meant_fields(names) %}
    {% set meant = outstage.all_folded(names) %}
    {% for name in meant | list %} {% do meant.append(outstage.field_name(name)) %} {% endfor %}
    {{ return(meant) }}
{% endmacro %}

{# A published column, as the steps take it. #}
{% macro field(name, data_type) %}
    {{ return({
        "name": name,
        "folded": outstage.folded(name),
        "sql": outstage.quoted(name),
        "data_type": data_type,
        "kind": outstage.type_kind(data_type),
    }) }}
{% endmacro %}

{#
    Reads the naming convention. An object's layout has:
    columns     each described column, with the `control` that it is or else the `field_name` that it has
    controls    its x__ columns by name. The segment's client column is x__client_id.
    fields      what it publishes, each with its `role` and its `source` in the stage
    key_fields  those that make its key: its grain if it has one, else its cp__ columns
    load_mode   full, upsert or append
    time_type   its x__timestamp's type, if that holds less than a snapshot does
#}
{% macro read_layout(name, relation, grain, client_column) %}
    {% set roles = {"cp": "key", "a": "attribute", "l": "label", "f": "fact", "d": "date", "r": "reference"} %}
    {% set layout = {
        "name": name, "relation": relation, "columns": [], "controls": {}, "fields": [], "key_fields": []
    } %}
    {% set described, key_names = outstage.describe(relation, known_to_exist=true), outstage.all_folded(grain) %}
    {% for column, folded in zip(described, outstage.all_folded(described | map(attribute="name"))) %}
        {% set prefix, separator, rest = column.name.partition("__") %}
        {% set role = roles.get(prefix | lower) if separator else none %}
        {% if folded == client_column or folded.startswith("x__") %}
            {% set control = "x__client_id" if folded == client_column else folded %}
            {% do layout.controls.update({control: column}) %}
            {% do layout.columns.append(dict(column, object_name=name, folded=folded, control=control)) %}
        {% else %}
            {% set field = dict(
                column,
                name=rest if role else column.name,
                folded=folded.partition("__")[2] if role else folded,
                sql=outstage.quoted(rest) if role else column.sql,
                role=role,
                source=column,
            ) %}
            {% do layout.fields.append(field) %}
            {% if (folded in key_names or field.folded in key_names if grain else role == "key") %}
                {% do layout.key_fields.append(field) %}
            {% endif %}
            {% do layout.columns.append(
                dict(column, object_name=name, folded=folded, field_name=field.name, folded_field=field.folded)
            ) %}
        {% endif %}
    {% endfor %}

    {% set time = layout.controls.get("x__timestamp") %}
    {{ return(dict(
        layout,
        has_client_id="x__client_id" in layout.controls,
        load_mode=("upsert" if layout.key_fields else "append") if time else "full",
        time_type=outstage.coarse_time_type(time.data_type) if time else none,
    )) }}
{% endmacro %}

{# The columns of some layouts as a relation for the rules. #}
{% macro stage_column_columns() %}
    {{ return({
        "object_name": "text",
        "name": "text",
        "folded": "text",
        "control": "text",
        "field_name": "text",
        "folded_field": "text",
        "data_type": "text",
        "kind": "text",
    }) }}
{% endmacro %}

{# The column that the settings mean by a name, as the stage or a workspace has it. #}
{% macro column_named(layout, name) %}
    {% set folded = outstage.folded(name) %}
    {{ return(
        layout.columns | selectattr("folded", "eq", folded) | first
        or layout.columns | selectattr("folded_field", "eq", folded) | first or none
    ) }}
{% endmacro %}

{# An order_by's terms, each with the `column` of the layout that it names. None if it cannot apply. #}
{% macro version_order(layout, terms) %}
    {% set order = [] %}
    {% for term in terms %}
        {% do order.append(dict(term, column=outstage.column_named(layout, term.column))) %}
    {% endfor %}
    {{ return(order if layout.load_mode == "upsert" and none not in order | map(attribute="column") else []) }}
{% endmacro %}
