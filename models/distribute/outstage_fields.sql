{{ outstage.state_table(
    columns={
        "segment": "text",
        "table_name": "text",
        "field_position": "integer",
        "field_name": "text",
        "source_column": "text",
        "field_role": "text",
        "data_type": "text",
        "is_key": "boolean",
    },
    writer="distribute",
) }}
