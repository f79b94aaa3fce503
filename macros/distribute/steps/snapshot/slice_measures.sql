{#
    An object's rows of outstage_slices. A row's size is the bytes of its text and objects, and eight for any other
    value.
#}
{% macro slice_measures(snapshot, fields, object, now) %}
    select
        {{ outstage.literal(object.segment) }} as segment,
        {{ outstage.literal(object.table_name) }} as table_name,
        x__client_id as client_id,
        count(case when not x__deleted then 1 end) as row_count,
        sum(
            case
                when x__deleted
                then 0
                else
                    {% for field in fields %}
                        {% if field.kind == "text" %}
                            coalesce({{ outstage.byte_length("cast(" ~ field.sql ~ " as varchar)") }}, 0)
                        {% elif field.kind == "object" %}
                            coalesce({{ outstage.byte_length(outstage.column_json_text(field)) }}, 0)
                        {% else %} 8
                        {% endif %}
                        {{ "+" if not loop.last }}
                    {% endfor %}
            end
        ) as byte_count,
        {{ outstage.fingerprint(fields, "not x__deleted") }} as fingerprint,
        {# A row from the future would otherwise put every later row outside the overlap. #}
        max(case when x__timestamp <= {{ outstage.literal(now) }} then x__timestamp end) as watermark
    from {{ snapshot }} as snapshot_rows
    group by x__client_id
{% endmacro %}
