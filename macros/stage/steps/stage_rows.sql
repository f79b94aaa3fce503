{#
    An object's rows in its snapshot's shape. A blank client ID becomes null, and a shared object's is ''. The rows of
    its table of deletions are versions with x__deleted, and only their key.
#}
{% macro stage_rows(layout) %}
    select {{ outstage.row_columns(layout, outstage.row_hash(layout.fields) ~ " as x__hash") }}
    from
        (
            select
                {{ outstage.control_values(layout.controls) }}
                {% for field in layout.fields %}, stage.{{ field.source.sql }} as {{ field.sql }} {% endfor %}
            from {{ layout.relation }} as stage
            {% if layout.deletions %}
                union all
                select
                    {{ outstage.control_values(dict(layout.deletions.controls, x__deleted={"sql": "true"})) }}
                    {% for field in layout.fields %}
                        {% set key = layout.deletions.fields | selectattr("folded", "eq", field.folded) | first %},
                        {{ (
                            outstage.retyped(key.source.sql, key.data_type, field)
                            if field in layout.key_fields
                            else "null"
                        ) }}
                    {% endfor %}
                from {{ layout.deletions.relation }} as deletions
            {% endif %}
        ) as staged
{% endmacro %}

{% macro control_values(controls) -%}
    {% set client = controls.x__client_id and outstage.exact_text(controls.x__client_id.sql) %}
    {% set time = controls.x__timestamp %}
    {{ outstage.exact_text("case when trim({0}) <> '' then {0} end".format(client) if client else "''") }}
    as x__client_id,
    {{ outstage.finite_time(outstage.utc_time(time)) if time else outstage.typed("null", "timestamp") }}
    as x__timestamp,
    cast({{ outstage.nanoseconds(time) if time else 0 }} as integer) as x__nanoseconds,
    coalesce(cast({{ controls.x__deleted.sql if controls.x__deleted else "null" }} as boolean), false) as x__deleted
{%- endmacro %}

{# The columns of a row on its way to a snapshot. x__hash is that of its fields. No x__ column reaches a workspace. #}
{% macro row_columns(layout, hash="x__hash") %}
    {% set controls = ["x__client_id", "x__timestamp", "x__nanoseconds", "x__deleted", hash] %}
    {{ return((controls + layout.fields | map(attribute="sql") | list) | join(", ")) }}
{% endmacro %}
