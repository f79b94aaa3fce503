{% set id, note = outstage.field("id", "BIGINT"), outstage.field("note", "VARCHAR") %}
{% set layout = {"fields": [id, note], "key_fields": [id]} %}
{{ outstage.owned_versions(ref("input_snapshot"), layout) }}
