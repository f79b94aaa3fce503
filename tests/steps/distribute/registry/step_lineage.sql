{{ outstage.lineage(ref("outstage_workspaces")) }}
