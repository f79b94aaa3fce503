{{ outstage.newest_snapshots(ref("step_known_versions"), ref("input_catalog"), "main") }}
