{% set period = {"start": modules.datetime.datetime(2026, 3, 1), "end": modules.datetime.datetime(2026, 3, 5)} %}
{{ outstage.matchable_events(ref("outstage_events"), period) }}
