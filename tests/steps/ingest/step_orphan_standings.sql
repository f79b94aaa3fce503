{% set history = {"view_start": modules.datetime.datetime(2026, 3, 3), "until": none} %}
{{ outstage.orphan_standings(
    ref("step_orphans"),
    ref("step_skipped_events"),
    ref("outstage_orphaned_events"),
    ref("outstage_waiting_orphans"),
    ref("step_identified_rows"),
    history,
) }}
