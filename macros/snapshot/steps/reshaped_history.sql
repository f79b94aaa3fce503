{# A snapshot's rows in a new shape. Rows from a full load count as older than any other. #}
{% macro reshaped_history(snapshot, old_fields, layout, has_nanoseconds=true) %}
    {% set old_by_name = dict(zip(old_fields | map(attribute="folded"), old_fields)) %}
    {% set time = (
        outstage.typed("cast(x__timestamp as " ~ layout.time_type ~ ")", "timestamp")
        if layout.time_type
        else "x__timestamp"
    ) %}
    {% set oldest = none if layout.load_mode == "full" else modules.datetime.datetime(1970, 1, 1) %}
    select {{ outstage.row_columns(layout, outstage.row_hash(layout.fields) ~ " as x__hash") }}
    from
        (
            select
                x__client_id,
                coalesce({{ time }}, {{ outstage.literal(oldest) }}) as x__timestamp,
                {{ "x__nanoseconds" if has_nanoseconds and not layout.time_type else "cast(0 as integer)" }}
                as x__nanoseconds,
                x__deleted
                {% for field in layout.fields %}
                    {% set old = old_by_name.get(field.folded) %}
                    {% set value = "old_rows." ~ old.sql if old else "null" %}
                    {% if old and old.data_type == field.data_type %}, {{ value }}
                    {% else %}, {{ outstage.retyped(value, old.data_type if old else "NULL", field) }}
                    {% endif %} as {{ field.sql }}
                {% endfor %}
            from {{ snapshot }} as old_rows
        ) as reshaped
{% endmacro %}
