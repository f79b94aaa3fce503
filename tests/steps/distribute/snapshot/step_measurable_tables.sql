{% set object = {"segment": "shops", "table_name": "t", "stored_shape": "abc", "stored_has_client_id": true} %}
{{ outstage.measurable_tables(
    ref("outstage_workspace_tables"), ref("input_catalog"), object
) }}
