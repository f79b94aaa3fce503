{{ outstage.duplicate_rows(ref("step_identified_rows"), ref("step_dimension_sets"), {"rank_1": {"order": "desc"} }) }}
