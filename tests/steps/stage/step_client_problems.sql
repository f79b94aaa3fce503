{% set unsplit = outstage.given_values("object_name", ["days", "accounts"]) %}
{% set segment = {"name": "shops", "client_column": "x__client_id"} %}
{{ outstage.client_problems(
    ref("input_stage_columns"), unsplit, ref("outstage_workspaces"), segment, var("is_strict", true)
) }}
