{{ outstage.state_table(
    columns=outstage.object_columns(),
    writer="distribute",
) }}
