{% set object = {"segment": "shops", "table_name": "t", "stored_shape": "abc", "stored_has_client_id": true} %}
{{ outstage.remeasured_tables(
    ref("step_measurable_tables"), ref("outstage_slices"), ref("input_scanned_tables"), object
) }}
