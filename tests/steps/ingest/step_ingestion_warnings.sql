{{ outstage.ingestion_warnings(ref("step_outcome_tally"), "usage") }}
