{{ outstage.held_places(
    ref("step_wanted_tables"), ref("outstage_workspaces"), outstage.given_values("client_id", ["elm"]), "orders"
) }}
