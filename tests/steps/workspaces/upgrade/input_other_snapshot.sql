{{ outstage.empty_select({"x__client_id": "text", "id": "integer"}) }}
