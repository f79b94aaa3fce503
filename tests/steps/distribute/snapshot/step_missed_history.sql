{% set id = {"sql": "id", "data_type": "INTEGER", "kind": "integer"} %}
{% set note = {"sql": "note", "data_type": "VARCHAR", "kind": "text"} %}
{{ outstage.missed_history(
    {"rows": ref("step_recent_rows"), "names": ["id"]},
    ref("input_snapshot"),
    outstage.given_values("client_id", ["elm"]),
    {"load_mode": "upsert", "fields": [id, note], "key_fields": [dict(id, source={"name": "cp__id"})]},
) }}
