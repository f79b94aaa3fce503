{# Each valid row with its event ID. `id_prefix` holds the ID's account, dataset and source fields. #}
{% macro identified_rows(checked_rows, texts, sets, id_prefix, ranks=[]) %}
    with
        valid_rows as (
            select
                checked_rows.row_position,
                {% for name in ranks %} checked_rows.{{ name }}, {% endfor %}
                checked_rows.own_id,
                checked_rows.event_time,
                cast({{ outstage.epoch_microseconds("checked_rows.event_time") }} as varchar) as microseconds,
                checked_rows.metric_type,
                checked_rows.metric_value,
                sets.set_id,
                sets.dimensions_hash,
                sets.byte_count
            from {{ checked_rows }} as checked_rows
            inner join
                {{ texts }} as texts
                on {{ outstage.agreeing("checked_rows", "texts", outstage.raw_dimension_columns()) }}
            inner join {{ sets }} as sets on texts.set_id = sets.set_id
            where checked_rows.skip_reason is null
        )

    select
        row_position,
        {% for name in ranks %} {{ name }}, {% endfor %}
        coalesce(
            own_id,
            {{ outstage.sha256(
                outstage.id_text(outstage.literal(id_prefix), ["microseconds", "metric_type", "dimensions_hash"])
            ) }}
        ) as event_id,
        own_id is null as has_generated_id,
        event_time,
        metric_type,
        metric_value,
        set_id,
        {# A time and a value count eight bytes each. #}
        16
        + byte_count
        + {{ outstage.byte_length("metric_type") }}
        + coalesce({{ outstage.byte_length("own_id") }}, 64) as byte_count
    from valid_rows
{% endmacro %}
