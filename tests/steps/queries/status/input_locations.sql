{{ outstage.empty_select({"segment": "text", "schema_name": "text", "location": "text"}) }}
