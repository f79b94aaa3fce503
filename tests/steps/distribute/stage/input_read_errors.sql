{{ outstage.empty_select({"object_name": "text", "read_error": "text"}) }}
