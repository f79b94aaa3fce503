{{ outstage.empty_select({"event_id": "text"}) }}
