{# A rule: stage rows lose to a stored version from the future. #}
{% macro outranked_rows(incoming_rows, snapshot, layout, segment_name, now) %}
    select
        'future_versions' as code,
        {{ outstage.literal(layout.name) }} as subject,
        {{ outstage.say(
            "{rows} did not load, since a version dated as late as {time} is newer. If that date is wrong, correct it"
            ~ " and discard the history: outstage run {segment} --reset {name}",
            rows=outstage.counted("count(*)", "row"),
            time=outstage.rfc3339("max(stored.x__timestamp)"),
            segment=outstage.literal(segment_name),
            name=outstage.literal(layout.name),
        ) }} as message
    from {{ outstage.future_versions(snapshot, now) }} as stored
    inner join
        {{ incoming_rows }} as staged on {{ outstage.same_key(layout, "stored", "staged", layout.has_global_keys) }}
    where staged.x__timestamp <= {{ outstage.literal(now) }}
    having count(*) > 0
{% endmacro %}

{# A relation. A day's margin allows for clocks and zones. #}
{% macro future_versions(snapshot, now) %}
    {% set tomorrow = outstage.literal(now + modules.datetime.timedelta(days=1)) %}
    {{ return(outstage.rows_where(snapshot, "x__timestamp > " ~ tomorrow)) }}
{% endmacro %}
