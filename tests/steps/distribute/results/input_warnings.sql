{{ outstage.empty_select({"topic": "text", "code": "text", "subject": "text", "message": "text"}) }}
