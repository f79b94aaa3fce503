{{ outstage.empty_select({"location": "text", "byte_count": "integer", "failure": "text"}) }}
