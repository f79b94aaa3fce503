{{ outstage.overshared_locations(ref("outstage_locations"), ref("outstage_files"), ref("outstage_objects")) }}
