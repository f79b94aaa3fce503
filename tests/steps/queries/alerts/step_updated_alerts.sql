{{ outstage.updated_alerts(
    ref("outstage_alerts"),
    ref("input_symptoms"),
    outstage.given_rows({"export_id": "text", "status": "text"}, [["well", "Success"], ["ill", "Fail"]]),
    modules.datetime.datetime(2026, 3, 5),
) }}
