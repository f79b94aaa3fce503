{#
    What is known of each orphan: whether its row may be only skipped, and whether earlier runs have listed it or
    decided to delete it.

    A view may keep only recent rows. So given a `history`, an unlisted orphan `has_aged_out` if it is older than the
    `view_start`, or no newer than those that the last sweep found so, `until`.
#}
{% macro orphan_standings(orphans, skipped_events, listed_orphans, waiting_orphans, history) %}
    select
        orphans.*,
        skipped.event_id is not null as is_skipped,
        listed.event_id is not null as is_listed,
        waiting.event_id is not null as is_waiting,
        {% if not history %} false
        {% elif not history.view_start %} listed.event_id is null
        {% else %}
            listed.event_id is null
            and (
                orphans.event_time < {{ outstage.literal(history.view_start) }}
                {% if history.until %} or orphans.event_time <= {{ outstage.literal(history.until) }}
                {% endif %}
            )
        {% endif %} as has_aged_out
    from {{ orphans }} as orphans
    {% for alias, relation in [["skipped", skipped_events], ["listed", listed_orphans], ["waiting", waiting_orphans]] %}
        left join
            (select distinct event_id from {{ relation }} as ids) as {{ alias }}
            on orphans.event_id = {{ alias }}.event_id
    {% endfor %}
{% endmacro %}
