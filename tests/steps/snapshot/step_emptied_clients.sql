{{ outstage.emptied_clients(ref("step_slice_counts"), none, none, ref("outstage_workspaces"), [], {"name": "orders"}, "shops") }}
