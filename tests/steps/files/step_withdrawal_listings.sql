{{ outstage.withdrawal_listings(
    ref("step_held_locations"), ref("step_offered_tables"), ref("outstage_files"), true
) }}
