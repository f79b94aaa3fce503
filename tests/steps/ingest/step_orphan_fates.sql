{% set period = {"start": modules.datetime.datetime(2026, 3, 3), "end": none} %}
{{ outstage.orphan_fates(
    ref("step_orphan_standings"),
    ref("step_displaced_events"),
    outstage.no_rows(outstage.fate_columns()),
    period,
    modules.datetime.datetime(2026, 3, 5),
) }}
