{{ outstage.taint_warnings(ref("outstage_files"), ref("outstage_locations"), "shops") }}
