{# The actions of prune_plan and empty_schemas_plan; see apply_plan. #}
{% macro prune_actions() %}
    {{ return(dict(
        outstage.revoke_actions(),
        drop={"label": "dropping tables", "statements": outstage.drop_statements},
        drop_schema={
            "label": "dropping schemas",
            "statements": outstage.drop_schema_statements,
            "records": outstage.forget_schemas,
        },
    )) }}
{% endmacro %}

{% macro drop_statements(run, row) %}
    {{ return(
        ["drop " ~ row.existing_kind ~ " if exists " ~ outstage.workspace_table(run, row)] if row.existing_kind else []
    ) }}
{% endmacro %}

{% macro drop_schema_statements(run, row) %}
    {{ return(["drop schema if exists " ~ outstage.workspace_schema(run, row)]) }}
{% endmacro %}

{% macro forget_schemas(run, rows) %}
    {{ return([outstage.update_listed(run.state.workspaces, rows, ["schema_name"], {"created_schema": "false"})]) }}
{% endmacro %}
