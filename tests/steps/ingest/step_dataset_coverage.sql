{% set now, retention_start = modules.datetime.datetime(2026, 3, 5), modules.datetime.datetime(2026, 2, 1) %}
{{ outstage.dataset_coverage(ref("outstage_windows"), ref("outstage_gaps"), "usage", now, retention_start) }}
