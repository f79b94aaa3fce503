{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set now = modules.datetime.datetime(2026, 3, 10) %}
{{ outstage.slice_measures(
    ref("input_snapshot"), none, [id, note], "x__hash", {"snapshot_name": "s", "shape_hash": "h"}, now
) }}
