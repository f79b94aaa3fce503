{{ outstage.sought_workspaces(ref("outstage_workspaces"), "Elm") }}
