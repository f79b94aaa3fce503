{{ outstage.empty_select({"object_name": "text", "key_name": "text"}) }}
