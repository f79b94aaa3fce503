{{ outstage.purge_listings(ref("outstage_locations"), ref("outstage_files")) }}
