{% set columns = {"model_name": "text", "schema_name": "text", "identifier": "text"} %}
{% set built = outstage.given_rows(columns, [["orders", "marts", "orders"], ["costs", "finance", "costs"]]) %}
{{ outstage.exposed_workspaces(ref("step_registry"), ref("input_segments"), built, ref("outstage_objects")) }}
