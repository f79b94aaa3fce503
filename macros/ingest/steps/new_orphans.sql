{# A rule, under `orphans: fail`: events would lose their rows, and no earlier run has listed them. #}
{% macro new_orphans(orphans, listed_orphans, dataset_name) %}
    select
        'new_orphans' as code,
        {{ outstage.literal(dataset_name) }} as subject,
        {{ outstage.say(
            "the view no longer has the rows of {events}, such as {example}, so a corrected label would count twice"
            ~ " (orphans: fail).",
            events=outstage.counted("count(*)", "stored event"),
            example=outstage.shortened("min(event_id)", 70),
        ) }} as message
    from {{ orphans }} as orphans
    where event_id not in (select event_id from {{ listed_orphans }} as listed)
    having count(*) > 0
{% endmacro %}
