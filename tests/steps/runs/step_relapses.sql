{{ outstage.relapses(ref("outstage_alerts"), ref("input_alert_signs"), ref("export_summary")) }}
