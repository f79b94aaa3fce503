{# A rule, under `orphans: fail`: events would lose their rows, and no earlier run has listed them. #}
{% macro new_orphans(orphans, listed_orphans, dataset_name) %}
    select
        {{ outstage.finding("new_orphans", outstage.literal(dataset_name), count="count(*)", example="min(event_id)") }}
    from {{ orphans }} as orphans
    where event_id not in (select event_id from {{ listed_orphans }} as listed)
    having count(*) > 0
{% endmacro %}
