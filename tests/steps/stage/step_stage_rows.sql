{% set id = dict(outstage.field("id", "BIGINT"), source={"name": "cp__id", "sql": "cp__id"}) %}
{% set controls = {"x__client_id": {"sql": "x__client_id"}, "x__deleted": {"sql": "x__deleted"} } %}
{{ outstage.stage_rows({"relation": ref("input_stage_table"), "controls": controls, "fields": [id]}) }}
