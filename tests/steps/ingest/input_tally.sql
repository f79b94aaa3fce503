{{ outstage.empty_select({"outcome": "text", "stored_dataset": "text", "row_count": "integer"}) }}
