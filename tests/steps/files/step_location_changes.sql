{{ outstage.location_changes(ref("step_wanted_locations"), ref("outstage_locations"), "shops", "prod") }}
