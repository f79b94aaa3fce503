{{ outstage.empty_select({"name": "text", "status": "text", "message": "text", "part": "object"}) }}
