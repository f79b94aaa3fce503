{{ outstage.dropped_history(
    outstage.given_values("field_name", ["ID", "note"]), outstage.given_values("field_name", ["id", "day"]), "out_t"
) }}
