{{ outstage.new_alert_marks(
    outstage.given_values("endpoint", ["old", "new"]),
    ref("outstage_alerts"),
    "r5",
    modules.datetime.datetime(2026, 3, 5),
) }}
