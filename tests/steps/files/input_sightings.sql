{{ outstage.empty_select({"location": "text", "sha256": "text"}) }}
