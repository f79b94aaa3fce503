{# Every other state table depends on this one, so a build checks and migrates the state before all else. #}
{{ outstage.state_table(
    columns={
        "format_version": "integer",
        "database_name": "text",
        "schema_name": "text",
    },
    is_disposable=true,
    job="migrate_in_build",
) }}
