{{ outstage.given_parts([
    {"name": "usage", "status": "Success", "message": none, "rows_read": 2},
    {"name": "usage/delivery", "status": "Fail", "message": "it's down"},
]) }}
