{#
    An object's rows of outstage_slices. A row's size is the bytes of its text and objects, and eight for any other
    value.
#}
{% macro slice_measures(snapshot, fields, object, now) %}
    {% set sizes = [] %}
    {% for field in fields %}
        {% if field.kind in ("text", "object") %}
            {% set text = (
                outstage.column_json_text(field) if field.kind == "object" else "cast(" ~ field.sql ~ " as varchar)"
            ) %}
            {% do sizes.append("coalesce(" ~ outstage.byte_length(text) ~ ", 0)") %}
        {% else %} {% do sizes.append("8") %}
        {% endif %}
    {% endfor %}
    select
        {{ outstage.literal(object.segment) }} as segment,
        {{ outstage.literal(object.table_name) }} as table_name,
        x__client_id as client_id,
        count(case when not x__deleted then 1 end) as row_count,
        sum(case when x__deleted then 0 else {{ outstage.sum_of(sizes) }} end) as byte_count,
        {{ outstage.fingerprint(fields, "not x__deleted") }} as fingerprint,
        {# A row from the future would otherwise put every later row outside the overlap. #}
        max(case when x__timestamp <= {{ outstage.literal(now) }} then x__timestamp end) as watermark
    from {{ snapshot }} as snapshot_rows
    group by x__client_id
{% endmacro %}
