{{ outstage.identified_rows(
    ref("step_checked_rows"),
    ref("step_dimension_texts"),
    ref("step_dimension_sets"),
    outstage.id_prefix(["acme", "usage", "warehouse"]),
) }}
