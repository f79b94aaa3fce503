{{ outstage.tally_findings(ref("input_tally"), "usage", "cost 75") }}
