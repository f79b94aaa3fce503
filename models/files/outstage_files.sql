{{ outstage.state_table(
    columns=outstage.file_columns(),
    writer="runner",
    since_format=2,
) }}
