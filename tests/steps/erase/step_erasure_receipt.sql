{{ outstage.erasure_receipt(
    outstage.given_rows(outstage.erased_slice_columns(), [["shops", "orders", "out_orders", "oak", 3, 2]]),
    outstage.nested(
        outstage.workspace_slices(
            ref("outstage_workspaces"),
            outstage.nested(outstage.descendants_of(ref("outstage_workspaces"))),
            ref("outstage_objects"),
            ref("outstage_slices"),
        )
    ),
    outstage.nested(outstage.descendants_of(ref("outstage_workspaces"))),
    ref("outstage_workspace_tables"),
    ref("outstage_locations"),
    ref("outstage_files"),
) }}
