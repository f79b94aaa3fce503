{% set fields = [{"sql": "id", "data_type": "INTEGER"}, {"sql": "note", "data_type": "VARCHAR"}] %}
{# Measured rather than given, since the two steps must make the same fingerprint of the same rows. #}
{% set slices = outstage.slice_measures(
    ref("input_snapshot"), fields, {"segment": "shops", "table_name": "orders"}, modules.datetime.datetime(2026, 3, 6)
) %}
{{ outstage.changed_clients(ref("step_stage_rows"), outstage.nested(slices), {"fields": fields}, false) }}
