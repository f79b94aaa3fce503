{{ outstage.empty_select({"place": "text"}) }}
