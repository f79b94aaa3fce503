{# Nearest to now first: events outside DataHub's time range then come last, and spoil no other's batch. #}
{% macro event_outbox(pending_events, now) %}
    select
        *,
        row_number() over (
            order by
                abs(
                    {{ outstage.epoch_microseconds("event_time") }}
                    - {{ outstage.epoch_microseconds(outstage.literal(now)) }}
                ),
                event_id
        ) as place
    from {{ pending_events }} as pending_events
{% endmacro %}
