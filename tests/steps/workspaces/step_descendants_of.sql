{{ outstage.descendants_of(ref("outstage_workspaces")) }}
