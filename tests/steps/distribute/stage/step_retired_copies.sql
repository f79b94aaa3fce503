{{ outstage.retired_copies(ref("step_held_tables"), {"segment": "shops", "table_name": "orders"}) }}
