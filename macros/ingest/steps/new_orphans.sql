{# A rule, under `orphans: fail`: events would lose their rows, and no earlier run has listed them. #}
{% macro new_orphans(fates, dataset_name) %}
    select
        {{ outstage.finding("new_orphans", outstage.literal(dataset_name), count="count(*)", example="min(event_id)") }}
    from {{ fates }} as fates
    where not is_listed
    having count(*) > 0
{% endmacro %}
