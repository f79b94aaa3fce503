{{ outstage.published_fields(ref("step_stage_fields"), {"segment": "shops", "table_name": "orders"}) }}
