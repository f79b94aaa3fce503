{{ outstage.hierarchy_problems(
    ref("outstage_workspaces"), outstage.nested(outstage.lineage(ref("outstage_workspaces")))
) }}
