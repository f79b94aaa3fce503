{#
    What is known of each orphan: whether its row may be only skipped, and whether earlier runs have listed it or
    decided to delete it.

    A view may keep only recent rows. So given a `history`, an unlisted orphan `has_aged_out` if it is older than the
    `view_start`. A late row for an old day moves that start. So those up to `until`, which the last sweep found aged
    out, still are, unless `rows` are back at most of their times, as after a reload.
#}
{% macro orphan_standings(orphans, skipped_events, listed_orphans, waiting_orphans, rows, history) %}
    {% set marks = {"skipped": skipped_events, "listed": listed_orphans, "waiting": waiting_orphans} %}
    with
        marked as (
            select orphans.* {% for mark in marks %}, {{ mark }}.event_id is not null as is_{{ mark }} {% endfor %}
            from {{ orphans }} as orphans
            {% for mark, relation in marks.items() %}
                left join
                    (select distinct event_id from {{ relation }} as ids) as {{ mark }}
                    on orphans.event_id = {{ mark }}.event_id
            {% endfor %}
        ),

        {% set was_history = (
            "marked.event_time <= " ~ outstage.literal(history.until) if history and history.until else "false"
        ) %}
        past as (
            select 2 * count(distinct times.event_time) > count(distinct marked.event_time) as is_back
            from marked
            left join
                (select distinct event_time from {{ rows }} as view_rows) as times
                on marked.event_time = times.event_time
            where not is_listed and {{ was_history }}
        )

    select
        marked.*,
        {% if not history %} false
        {% elif not history.view_start %} not is_listed
        {% else %}
            not is_listed
            and (marked.event_time < {{ outstage.literal(history.view_start) }} or ({{ was_history }} and not is_back))
        {% endif %} as has_aged_out
    from marked
    cross join {{ outstage.once("past") }} as past
{% endmacro %}
