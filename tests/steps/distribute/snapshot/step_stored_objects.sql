{{ outstage.stored_objects(ref("outstage_objects"), ref("input_catalog"), "main") }}
