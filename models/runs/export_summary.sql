{{ outstage.state_table(
    columns=outstage.summary_columns(),
    writer="runner",
) }}
