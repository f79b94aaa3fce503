{#
    The clients whose `incoming_rows` may change the snapshot. It may name too many, but never too few, and costs less
    than newer_rows or unseen_rows. A row that is later than every watermark settles the question, so the snapshot is
    compared only when there is none.
#}
{% macro possible_changes(incoming_rows, snapshot, layout, last_watermark, now) %}
    {% set is_later = "x__timestamp > {} and x__timestamp <= {}".format(
        outstage.literal(last_watermark), outstage.literal(now)
    ) %}
    {% set has_none_later = "not exists (select 1 from " ~ incoming_rows ~ " as later where " ~ is_later ~ ")" %}
    {% set doubtful = outstage.rows_where(incoming_rows, has_none_later) %}
    select x__client_id
    from {{ incoming_rows }} as later
    where {{ is_later }}
    union all
    {% if layout.load_mode == "upsert" %}
        {# A key is settled if it is stored once, and each of its rows is that version or an older one. #}
        select staged.x__client_id
        from {{ doubtful }} as staged
        left join {{ snapshot }} as stored on {{ outstage.same_key(layout, "stored", "staged") }}
        where not coalesce(stored.x__timestamp > staged.x__timestamp, false)
        group by {{ outstage.key_of(layout, "staged") | join(", ") }}
        having
            count(*) > 1 or not
            {{ outstage.any_row(
                outstage.agreeing("stored", "staged", ["x__timestamp", "x__deleted"]) ~ " and "
                ~ outstage.row_hash(layout.fields, "stored") ~ " = " ~ outstage.row_hash(layout.fields, "staged")
            ) }}
    {% else %} select x__client_id from ({{ outstage.unseen_rows(doubtful, snapshot, layout) }}) as unseen
    {% endif %}
{% endmacro %}
