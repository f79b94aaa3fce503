{# A snapshot as it will be: without the keys in `changed_rows`, and with `added_rows`. #}
{% macro upserted_rows(snapshot, changed_rows, added_rows, layout) %}
    select stored.*
    from {{ snapshot }} as stored
    left join
        {{ changed_rows }} as changed on {{ outstage.same_key(layout, "stored", "changed", layout.has_global_keys) }}
    where changed.x__client_id is null
    union all
    select *
    from {{ added_rows }} as added_rows
{% endmacro %}
