{# The row is made with the table: two runs could both insert one, but only one can update it. #}
{{ outstage.state_table(
    columns={
        "token": "text",
        "holder": "text",
        "expires_at": "timestamp",
        "session_ids": "text",
    },
    is_disposable=true,
    has_blank_row=true,
) }}
