{{ outstage.hide_problems(
    outstage.nested(outstage.stage_fields(ref("input_stage_columns"), outstage.given_grains({}), "tenant")),
    outstage.given_hidden({"out_orders": ["email", "id", "tenant", "a__emial"], "out_unread": ["x"]}),
) }}
