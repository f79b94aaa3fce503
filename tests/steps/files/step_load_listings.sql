{{ outstage.load_listings(ref("step_offered_tables"), false) }}
