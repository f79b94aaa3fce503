{{ outstage.recovered_objects(ref("step_snapshot_contents"), ref("outstage_fields")) }}
