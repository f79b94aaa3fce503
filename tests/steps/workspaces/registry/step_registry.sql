{{ outstage.registry(ref("input_registry_entries"), ref("input_lifecycle")) }}
