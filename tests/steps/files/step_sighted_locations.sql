{{ outstage.sighted_locations(ref("input_sightings"), ref("step_wanted_locations"), ref("outstage_locations")) }}
