{% set id = {"name": "id", "sql": "id", "data_type": "INTEGER", "kind": "integer", "source": {"name": "cp__id"} } %}
{% set note = {"name": "note", "sql": "note", "data_type": "VARCHAR", "kind": "text", "source": {"name": "a__note"} } %}
{% set layout = {"name": "out_t", "load_mode": "upsert", "fields": [id, note], "key_fields": [id]} %}
select coalesce(nullif(x__client_id, ''), 'none') as x__client_id, x__deleted, id, note
from ({{ outstage.owned_versions(ref("step_recent_rows"), ref("input_snapshot"), layout) }}) as owned
