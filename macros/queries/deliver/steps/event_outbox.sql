{#
    Nearest to now first, so events outside DataHub's two years come last. Two years may have 731 days, and the API
    judges the last of them itself. The other columns would double the memory of the sort, so each page looks them up.
#}
{% macro event_outbox(pending_events, now) %}
    {% set distance = "abs({} - {})".format(
        outstage.epoch_microseconds("event_time"), outstage.epoch_microseconds(outstage.literal(now))
    ) %}
    select
        event_id,
        run_id,
        event_time,
        {{ distance }} <= {{ 731 * 86400 * 1000000 }} as is_in_range,
        row_number() over (order by {{ distance }}, event_id) as place
    from {{ pending_events }} as pending_events
{% endmacro %}
