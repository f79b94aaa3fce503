{{ outstage.unregistered_clients(ref("outstage_slices"), ref("outstage_objects"), ref("outstage_workspaces")) }}
