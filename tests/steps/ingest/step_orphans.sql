{{ outstage.orphans(
    ref("outstage_events"), ref("step_read_ids"), "usage", {"start": modules.datetime.datetime(2026, 3, 1), "end": none}
) }}
