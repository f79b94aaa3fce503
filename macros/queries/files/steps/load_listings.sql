{#
    The tables of each manifest that a load calls for. One that failed or is retired stays if it is listed, and is not
    added if it is not.
#}
{% macro load_listings(offered_tables, is_full) %}
    with
        listings as (
            select
                location,
                table_name,
                must_rewrite
                or (
                    is_loaded and ({{ outstage.literal(is_full) }} or (fingerprint is distinct from listed_fingerprint))
                ) as is_due
            from {{ offered_tables }} as offered
            where is_loaded or is_listed
        )

    select *
    from listings
    where location in (select location from listings where is_due)
{% endmacro %}
