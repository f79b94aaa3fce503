{% set rows = [["shops", "stage", "orders"], ["banks", "stage", "orders"], ["farms", "other", "orders"]] %}
{% set objects = outstage.given_rows({"segment": "text", "place": "text", "object_name": "text"}, rows) %}
{{ outstage.overlap_problems(
    ref("step_standing_entries"), ref("outstage_workspaces"), objects, outstage.given_values("schema_name", ["stage"]),
    ["unreadable"]
) }}
