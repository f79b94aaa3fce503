{#
    New rows of outstage_holds: whose each of the `passing` places is, unless that is known already. A live client
    counts before a retired one. A role that several live clients share is nobody's.
#}
{% macro last_clients(places, passing, holds, now) %}
    {% set live = "case when not is_retired then client_id end" %}
    select
        'handover' as code,
        place as subject,
        {{ outstage.literal(now) }} as since,
        coalesce(min({{ live }}), min(client_id)) as cause
    from {{ places }} as places
    where
        place in (select place from {{ passing }} as passing)
        and place not in (select subject from {{ holds }} as holds where code = 'handover')
    group by place
    having count(distinct {{ live }}) <= 1
{% endmacro %}
