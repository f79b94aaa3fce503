{% set period = {"start": modules.datetime.datetime(2026, 3, 1), "end": modules.datetime.datetime(2026, 3, 5)} %}
{{ outstage.chosen_events(ref("outstage_events"), none, "usage", period) }}
