{#
    New rows of outstage_holds: whose each of the `passing` places is, unless that is known already. A live client
    counts before a retired one, and a role that several live clients share is nobody's. A role that several get at
    once, as `new_places` tell, counts as the first one's.
#}
{% macro last_clients(places, passing, new_places, holds, now) %}
    {% set live = "case when not is_retired then client_id end" %}
    select 'handover' as code, place as subject, {{ outstage.literal(now) }} as since, cause
    from
        (
            select place, coalesce(min({{ live }}), min(client_id)) as cause
            from {{ places }} as places
            where place in (select place from {{ passing }} as passing)
            group by place
            having count(distinct {{ live }}) <= 1
            union all
            select place, min(client_id)
            from {{ new_places }} as new_places
            where place not in (select place from {{ places }} as places)
            group by place
            having count(distinct client_id) > 1
        ) as owners
    where place not in (select subject from {{ holds }} as holds where code = 'handover')
{% endmacro %}
