{% set period = {"start": modules.datetime.datetime(2026, 3, 1), "end": none} %}
{{ outstage.period_rows(ref("input_metrics_view"), {"event_time": {"sql": "event_time", "kind": "zoned_timestamp"} }, period, 2) }}
