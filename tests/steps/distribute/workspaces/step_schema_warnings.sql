{{ outstage.schema_warnings(ref("input_schemas"), 10, "shops") }}
