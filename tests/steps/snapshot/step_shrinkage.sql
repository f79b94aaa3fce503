{% set layout = {"name": "orders", "has_client_id": true} %}
{{ outstage.shrinkage(ref("step_slice_counts"), ref("outstage_workspaces"), layout, var("max_shrink", none), "shops") }}
