{{ outstage.empty_select({"event_time": "timestamp", "metric_type": "text"}) }}
