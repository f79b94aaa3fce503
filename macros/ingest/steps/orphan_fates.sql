{#
    Each orphan, and each of a renamed dataset's events, with its `outcome`:
    orphaned         it stays, and is listed
    orphan_aged_out  it stays, as the history of a view that keeps only recent rows
    renamed          it stays in its old dataset
    orphan_waiting   it was written at `latest_due` or later, and a later run deletes it
    orphan_deleted   it goes now

    Nothing goes without a `latest_due`, or if its row may be only skipped. Of a sweep's orphans, and those outside the
    period's bounds, only the displaced go, and those that an earlier run decided to delete.
#}
{% macro orphan_fates(standings, displaced_events, renamed_events, period, latest_due) %}
    select
        standings.dataset,
        standings.event_id,
        standings.event_time,
        displaced.displacement,
        is_skipped,
        is_listed,
        is_waiting,
        case
            {% if latest_due %}
                when
                    not is_skipped
                    and (
                        is_waiting or displaced.event_id is not null
                        {% if not period.is_sweep %}
                            or {{ outstage.in_bounds(period, "standings.event_time") }}
                        {% endif %}
                    )
                then
                    case
                        when ingested_at < {{ outstage.literal(latest_due) }}
                        then 'orphan_deleted'
                        else 'orphan_waiting'
                    end
            {% endif %}
            when has_aged_out
            then 'orphan_aged_out'
            else 'orphaned'
        end as outcome
    from {{ standings }} as standings
    left join {{ displaced_events }} as displaced on standings.event_id = displaced.event_id

    union all

    {# No later run would look for these, so they do not wait. Their deletes do, in the ledger. #}
    select
        dataset,
        event_id,
        event_time,
        displacement,
        false,
        true,
        false,
        case
            when displacement = 'doubtful' then 'renamed' else '{{ "orphan_deleted" if latest_due else "renamed" }}'
        end
    from {{ renamed_events }} as renamed_events
{% endmacro %}

{% macro fate_columns() %}
    {{ return({
        "dataset": "text",
        "event_id": "text",
        "event_time": "timestamp",
        "displacement": "text",
        "is_skipped": "boolean",
        "is_listed": "boolean",
        "is_waiting": "boolean",
        "outcome": "text",
    }) }}
{% endmacro %}
