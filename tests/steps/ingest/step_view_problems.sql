{{ outstage.view_problems(
    ref("input_view_columns"), outstage.given_values("column_name", ["Loaded_At"]), "db.main.metrics"
) }}
