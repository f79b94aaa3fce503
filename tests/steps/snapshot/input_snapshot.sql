{{ outstage.empty_select({
    "x__client_id": "text", "x__timestamp": "timestamp", "x__deleted": "boolean", "id": "integer", "note": "text"
}) }}
