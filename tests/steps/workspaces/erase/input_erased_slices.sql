{{ outstage.empty_select({"snapshot_name": "text", "client_id": "text", "visible_count": "integer"}) }}
