{{ outstage.state_table(
    columns=dict(outstage.summary_columns(), schema_name="text", owner="text"),
    writer="runner",
    since_format=2,
    sought_by=["owner"],
) }}
