{{ outstage.empty_select({"segment": "text", "schema_name": "text", "table_name": "text"}) }}
