{% set segment = {"load_as": var("load_as", "table"), "has_summary_view": false} %}
{{ outstage.wanted_tables(
    ref("outstage_workspaces"), ref("step_entitlements"), ref("outstage_workspace_tables"), ref("input_catalog"),
    ref("outstage_erasures"), segment, false
) }}
