{{ outstage.dimension_hashes(ref("outstage_events"), ["event_id"]) }}
