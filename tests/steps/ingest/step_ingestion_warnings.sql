{{ outstage.ingestion_warnings(ref("input_tally"), "usage") }}
