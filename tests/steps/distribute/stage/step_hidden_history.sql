{% set hidden = outstage.given_rows(
    {"table_name": "text", "field_name": "text", "is_key": "boolean"},
    [["orders", "email", false], ["orders", "id", false], ["notes", "note", false]],
) %}
{{ outstage.hidden_history(ref("outstage_fields"), hidden, "shops") }}
