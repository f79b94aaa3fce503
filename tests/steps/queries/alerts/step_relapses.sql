{{ outstage.relapses(ref("outstage_alerts"), ref("input_symptoms"), ref("export_summary")) }}
