{% set period = {"start": modules.datetime.datetime(2026, 3, 3), "end": none} %}
{{ outstage.orphan_fates(
    ref("step_orphans"),
    ref("step_skipped_events"),
    ref("outstage_waiting_orphans"),
    period,
    modules.datetime.datetime(2026, 3, 5),
) }}
