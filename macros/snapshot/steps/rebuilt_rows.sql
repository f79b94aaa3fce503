{#
    A new snapshot's rows: the whole stage, and the history that it does not replace. `history` is none, or has the
    old `rows` in the new shape, the lowercase `names` of the old fields and the old `load_mode`.
#}
{% macro rebuilt_rows(incoming_rows, history, layout) %}
    {% if layout.load_mode == "full" %} select * from {{ incoming_rows }} as incoming_rows where not x__deleted

    {% elif layout.has_global_keys %} {{ outstage.owned_versions(incoming_rows, history and history.rows, layout) }}
    {% elif layout.load_mode == "upsert" %}
        select * exclude (x__is_staged)
        from
            (
                select *, true as x__is_staged
                from {{ incoming_rows }} as incoming_rows
                {% if history %}
                    union all
                    select *, false
                    from {{ history.rows }} as history
                    where not {{ outstage.is_faulty(layout) }}
                {% endif %}
            ) as versions
        qualify {{ outstage.is_winning_version(layout, "versions", "versions.x__is_staged desc") }}

    {% else %}
        select *
        from {{ incoming_rows }} as incoming_rows
        {% if history %}
                {# Without a key, a row is known by the fields that both shapes have. #}
                {% set lasting = [] %}
                {% for field in layout.fields if field.name | lower in history.names %}
                    {% do lasting.append(field) %}
                {% endfor %}
            union all
            select *
            from
                (
                    {{ outstage.surplus_rows(
                        history.rows, incoming_rows, lasting, by_time=history.load_mode != "full"
                    ) }}
                ) as history
        {% endif %}
    {% endif %}
{% endmacro %}
