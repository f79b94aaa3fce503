{% set period = {"start": modules.datetime.datetime(2026, 3, 1)} %}
{{ outstage.window_counts(ref("input_window_rows"), ref("outstage_events"), "usage", period) }}
