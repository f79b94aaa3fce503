{{ outstage.litter(ref("outstage_files"), ref("outstage_locations")) }}
