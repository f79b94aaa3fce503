{{ outstage.stalest_workspace(ref("step_workspace_freshness"), "shops") }}
