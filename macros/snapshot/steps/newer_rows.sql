{#
    Each key's winning version, if it beats the stored one. Deletions are stored, so a late, older row cannot undo them.
    A key that two overlapping builds stored twice is written again, once.
#}
{% macro newer_rows(incoming_rows, snapshot, layout) %}
    {% set key = outstage.key_of(layout, "newest") | join(", ") %}
    with
        newest as (
            select * from {{ incoming_rows }} as versions qualify {{ outstage.is_winning_version(layout, "versions") }}
        )

    select newest.*
    from newest
    left join {{ snapshot }} as stored on {{ outstage.same_key(layout, "stored", "newest") }}
    qualify
        row_number() over (partition by {{ key }} order by stored.x__timestamp desc, stored.x__deleted desc) = 1
        and (
            stored.x__client_id is null
            or newest.x__timestamp > stored.x__timestamp
            or (
                newest.x__timestamp = stored.x__timestamp
                and not stored.x__deleted
                and (
                    newest.x__deleted
                    or count(*) over (partition by {{ key }}) > 1
                    or {{ outstage.row_hash(layout.fields, "newest") }}
                    <> {{ outstage.row_hash(layout.fields, "stored") }}
                )
            )
        )
{% endmacro %}
