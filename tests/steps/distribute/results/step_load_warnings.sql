{{ outstage.load_warnings(
    ref("step_object_findings"),
    ref("step_unregistered_clients"),
    ref("outstage_objects"),
    ref("input_failures"),
    "shops",
) }}
