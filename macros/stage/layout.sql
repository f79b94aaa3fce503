{# The columns that steer a load. They reach no workspace, and come first in a snapshot. #}
{% macro control_columns() %} {{ return(["x__client_id", "x__timestamp", "x__deleted"]) }} {% endmacro %}

{# The lowercase names that these stage columns have in a snapshot, whatever role they had when it was loaded. #}
{% macro field_names_of(columns) %}
    {% set names = [] %}
    {% for column in columns %}
        {% do names.append(modules.re.sub("^(cp|[alfdr])__", "", column | lower)) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{#
    One object's shape, for the steps whose SQL names its columns. Made from its row of stage_layouts and its rows
    of stage_fields.
    fields      what it publishes: name, sql, data_type, kind, and `source`, the column in the stage
    key_fields  those that make its key
    controls    its x__ columns by name
    It has a coarse_time_type if its x__timestamp holds less than a snapshot's does.
#}
{% macro layout_of(object, columns) %}
    {% set layout = {
        "name": object.object_name,
        "load_mode": object.load_mode,
        "has_global_keys": object.has_global_keys,
        "fields": [],
        "key_fields": [],
        "controls": {},
    } %}
    {% for row in columns | sort(attribute="column_position") %}
        {% set source = {
            "name": row.stage_name,
            "sql": outstage.quoted(row.stage_name),
            "data_type": row.data_type,
            "kind": row.kind,
        } %}
        {% if row.field_name is none %} {% do layout.controls.update({row.column_name | lower: source}) %}
        {% else %}
            {% set field = dict(source, name=row.field_name, sql=outstage.quoted(row.field_name), source=source) %}
            {% do layout.fields.append(field) %}
            {% if row.is_key %} {% do layout.key_fields.append(field) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% if "x__timestamp" in layout.controls %}
        {% do layout.update(coarse_time_type=outstage.coarse_time_type(layout.controls.x__timestamp.data_type)) %}
    {% endif %}
    {{ return(layout) }}
{% endmacro %}

{# Part of every stored fingerprint, so changing this would republish every table. #}
{% macro shape_hash(layout) %}
    {% set shape = [layout.fields | map(attribute="name") | list, layout.fields | map(attribute="data_type") | list] %}
    {{ return(local_md5(tojson(shape))[:16]) }}
{% endmacro %}

{# An aggregate that changes with the rows that meet `condition`, whatever their order. #}
{% macro fingerprint(fields, condition) -%}
    cast(count(case when {{ condition }} then 1 end) as varchar)
    || '/'
    || cast(
        sum(
            {{ outstage.typed(
                "case when " ~ condition ~ " then " ~ outstage.row_hash(fields) ~ " end", "wide_integer"
            ) }}
        ) as varchar
    )
{%- endmacro %}

{# What no stage row may have, each as its code, its condition and its name in a message. #}
{% macro row_faults(layout) %}
    {% set client = (layout.controls or {}).get("x__client_id", {}).get("name", "x__client_id") | lower %}
    {% set faults = [
        {"code": "null_client_id", "condition": "x__client_id is null", "name": "a null or empty " ~ client}
    ] %}
    {% if layout.load_mode != "full" %}
        {% do faults.append(
            {"code": "null_timestamp", "condition": "x__timestamp is null", "name": "a null x__timestamp"}
        ) %}
        {% for field in layout.key_fields %}
            {% do faults.append(
                {"code": "null_key", "condition": field.sql ~ " is null", "name": "a null " ~ field.source.name}
            ) %}
        {% endfor %}
    {% endif %}
    {{ return(faults) }}
{% endmacro %}

{% macro is_faulty(layout) %}
    {{ return("(" ~ outstage.row_faults(layout) | join(" or ", attribute="condition") ~ ")") }}
{% endmacro %}

{# A stored x__timestamp, as coarse as the stage's now is. #}
{% macro coarsened_time(layout, time="x__timestamp") %}
    {% if not layout.coarse_time_type %} {{ return(time) }} {% endif %}
    {{ return(outstage.typed("cast(" ~ time ~ " as " ~ layout.coarse_time_type ~ ")", "timestamp")) }}
{% endmacro %}
