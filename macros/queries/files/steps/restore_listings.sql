{# The tables of each manifest that follows a purge: those that it left, and those to write anew. #}
{% macro restore_listings(offered_tables, formerly_listed) %}
    with
        listings as (
            select offered.location, offered.table_name, not offered.is_listed or offered.must_rewrite as is_due
            from {{ offered_tables }} as offered
            left join
                {{ formerly_listed }} as former
                on {{ outstage.agreeing("offered", "former", ["location", "table_name"]) }}
            where offered.is_listed or (offered.is_loaded and former.location is not null)
        )

    select *
    from listings
    where location in (select location from listings where is_due)
{% endmacro %}
