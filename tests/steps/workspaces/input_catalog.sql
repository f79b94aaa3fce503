{{ outstage.empty_select({"schema_name": "text", "identifier": "text", "kind": "text", "is_transient": "boolean"}) }}
