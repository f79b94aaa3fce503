{#
    The tables of each manifest that takes files away: all of them where the owner has changed, and with `is_pruning`
    those of retired objects. A manifest without tables has one row, with a null table_name.
#}
{% macro withdrawal_listings(held_locations, offered_tables, files, is_pruning) %}
    with
        offered as (select * from {{ offered_tables }} as offered_tables),

        withdrawing as (
            select location
            from {{ held_locations }} as held
            where not is_own and coalesce(manifest_sha256, previous_sha256) is not null
            {% if is_pruning %}
                union
                select files.location
                from {{ files }} as files
                inner join offered on {{ outstage.agreeing("files", "offered", ["location", "table_name"]) }}
                where offered.is_retired
            {% endif %}
        )

    select withdrawing.location, offered.table_name, coalesce(offered.must_rewrite, false) as is_due
    from withdrawing
    left join offered on withdrawing.location = offered.location and offered.is_listed and not offered.is_retired
{% endmacro %}
