{% set workspaces, objects = ref("outstage_workspaces"), ref("outstage_objects") %}
{% set unregistered = outstage.nested(outstage.unregistered_clients(ref("outstage_slices"), objects, workspaces)) %}
{% set segment = {"name": "shops", "load_as": "table", "has_summary_view": false} %}
{{ outstage.segment_warnings(
    workspaces, objects, ref("outstage_workspace_tables"), ref("outstage_locations"), unregistered, segment,
    ["shops", "banks"]
) }}
