{{ outstage.padded_clients(ref("step_stage_fields"), outstage.given_values("client_id", ["0", "7", "007"]), true) }}
