{{ outstage.empty_select({"tenant": "text", "client": "integer"}) }}
