{% set now = modules.datetime.datetime(2026, 3, 10) %}
{% set stored, names = ref("input_snapshot"), {"snapshot_name": "s", "shape_hash": "h"} %}
{% set slices = outstage.nested(outstage.slice_measures(stored, stored, [], "x__hash", names, now)) %}
{{ outstage.changed_slices(ref("step_stage_rows"), slices, var("is_full", false)) }}
