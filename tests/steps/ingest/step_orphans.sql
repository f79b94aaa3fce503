{% set period = {"start": modules.datetime.datetime(2026, 3, 1), "end": none} %}
{{ outstage.orphans(ref("outstage_events"), ref("input_event_ids"), "usage", period) }}
