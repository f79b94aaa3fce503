{{ outstage.empty_schemas_plan(ref("outstage_workspaces"), ref("input_catalog"), ref("input_schemas"), ["by_file"]) }}
