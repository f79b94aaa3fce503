{{ outstage.location_freshness(ref("outstage_locations"), ref("outstage_files"), ["shops"]) }}
