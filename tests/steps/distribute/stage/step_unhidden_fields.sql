{{ outstage.unhidden_fields(
    outstage.nested(outstage.stage_fields(ref("input_stage_columns"), outstage.given_grains({}), "tenant")),
    outstage.given_hidden({"out_orders": ["a__EMAIL", "email", "Phone", "cp__id"], "out_other": ["f__total"]}),
) }}
