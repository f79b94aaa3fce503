{{ outstage.wanted_locations(
    ref("input_places"),
    ref("step_registry"),
    ref("outstage_locations"),
    ["unread"],
    {"name": "shops",
    "files": {"escape_formulas": true} },
) }}
