{% set period = {"start": modules.datetime.datetime(2026, 3, 1), "end": modules.datetime.datetime(2026, 3, 5)} %}
{{ outstage.period_rows(ref("input_metrics_view"), {"event_time": {"sql": "event_time", "kind": "timestamp"} }, period, none) }}
