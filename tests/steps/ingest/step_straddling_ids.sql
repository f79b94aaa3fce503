{% set period = {"start": modules.datetime.datetime(2026, 3, 3), "end": none} %}
{{ outstage.straddling_ids(ref("input_window_rows"), ref("outstage_events"), "usage", period, true) }}
