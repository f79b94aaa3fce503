{{ outstage.empty_select({"schema_name": "text", "is_retired": "boolean", "target_schema_name": "text"}) }}
