{% set period = {"start": modules.datetime.datetime(2026, 3, 1)} %}
{{ outstage.settled_rows(
    ref("step_identified_rows"), ref("step_dimension_sets"), ref("outstage_events"), "usage", period
) }}
