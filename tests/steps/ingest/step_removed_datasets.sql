{{ outstage.removed_datasets(ref("outstage_datasets"), ref("outstage_events"), ["usage"]) }}
