{% set built = outstage.given_rows(
    {"model_name": "text", "schema_name": "text", "identifier": "text"},
    [["orders", "marts", "ORDERS"], ["costs", "marts", "costs"], ["costs", "finance", "costs"], ["orders", "x", "orders"]],
) %}
{{ outstage.model_clashes(ref("step_registry"), built, ref("step_stage_objects"), {"name": "shops", "strict": false}) }}
