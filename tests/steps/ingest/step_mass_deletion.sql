{% set period = {"start": modules.datetime.datetime(2026, 3, 3), "end": none} %}
{{ outstage.mass_deletion(ref("step_orphan_fates"), ref("outstage_events"), ref("input_event_ids"), "usage", period) }}
