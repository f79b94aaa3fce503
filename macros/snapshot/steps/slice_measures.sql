{#
    Rows of outstage_slices, for the snapshot and shape in `names`. `hash` is a row's in that shape. A row's size is the
    bytes of its text and objects, and eight for any other value. `stage_rows` are those just loaded, or none.
#}
{% macro slice_measures(snapshot_rows, stage_rows, fields, hash, names, now) %}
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
    with
        measured as (
            select
                x__client_id,
                count(case when not x__deleted then 1 end) as x__rows,
                sum(case when x__deleted then 0 else {{ outstage.sum_of(sizes or ["0"]) }} end) as x__bytes,
                {{ outstage.fingerprint(hash, "not x__deleted") }} as x__fingerprint,
                {# A row from the future would otherwise put every later row outside the overlap. #}
                max(case when x__timestamp <= {{ outstage.literal(now) }} then x__timestamp end) as x__watermark
            from {{ snapshot_rows }} as snapshot_rows
            group by x__client_id
        )

    select
        {{ outstage.literal(names.snapshot_name) }} as snapshot_name,
        {{ outstage.literal(names.shape_hash) }} as shape_hash,
        {{ "coalesce(measured.x__client_id, staged.x__client_id)" if stage_rows else "x__client_id" }} as client_id,
        coalesce(x__rows, 0) as row_count,
        coalesce(x__bytes, 0) as byte_count,
        x__fingerprint as fingerprint,
        x__watermark as watermark,
        {{ "coalesce(staged.fingerprint, '')" if stage_rows else "cast(null as varchar)" }} as stage_fingerprint
    from measured
    {% if stage_rows %}
        full join
            ({{ outstage.stage_fingerprints(stage_rows) }}) as staged on measured.x__client_id = staged.x__client_id
    {% endif %}
{% endmacro %}
