{#
    The rows whose ID is already stored, and whether the stored event equals them. An event that two overlapping builds
    stored twice counts as changed, so it is written again, once.
#}
{% macro matched_rows(identified_rows, sets, events, dataset_name) %}
    {% set needs_hashes = not outstage.has_sorted_keys() %}
    with
        compared as (
            select
                identified_rows.row_position,
                stored.dataset,
                stored.event_time,
                {% if needs_hashes %}
                    stored.{{ outstage.dimension_columns() | join(", stored.") }}, sets.dimensions_hash,
                {% endif %}
                stored.dataset = {{ outstage.literal(dataset_name) }}
                and {{ outstage.same_measurement("stored", "identified_rows") }} as has_same_measurement,
                {{ outstage.same_dimension_texts("stored", "sets") }} as has_same_dimensions
            from {{ identified_rows }} as identified_rows
            inner join {{ events }} as stored on identified_rows.event_id = stored.event_id
            inner join {{ sets }} as sets on identified_rows.set_id = sets.set_id
        )

    select
        compared.row_position,
        min(dataset) as stored_dataset,
        min(event_time) as stored_time,
        {% set or_same_hash = " or compared.dimensions_hash = hashes.dimensions_hash" if needs_hashes else "" %}
        count(*) = 1
        and {{ outstage.any_row("has_same_measurement and (has_same_dimensions" ~ or_same_hash ~ ")") }} as is_unchanged
    from compared
    {% if needs_hashes %}
            {# Texts may differ only in the order of their keys. #}
            {% set in_doubt = outstage.rows_where("compared", "has_same_measurement and not has_same_dimensions") %}
        left join
            ({{ outstage.dimension_hashes(in_doubt, ["row_position"]) }}) as hashes
            on compared.row_position = hashes.row_position
    {% endif %}
    group by compared.row_position
{% endmacro %}
