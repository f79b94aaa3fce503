{{ outstage.empty_select({"schema_name": "text", "fingerprint": "text"}) }}
