{# The actions of publish_plan; see apply_plan. #}
{% macro publish_actions() %}
    {% set for_table = {
        "label": "publishing", "scope": "table", "is_skipped_after_failure": true, "records": outstage.record_publishing
    } %}
    {{ return({
        "create": {
            "label": "preparing workspaces", "statements": outstage.create_statements, "claims": outstage.claim_schemas
        },
        "grant_usage": {
            "label": "preparing workspaces",
            "statements": outstage.grant_usage_statements,
            "is_skipped_after_failure": true,
        },
        "publish": dict(for_table, statements=outstage.publish_statements, claims=outstage.claim_tables),
        "grant": dict(for_table, statements=outstage.grant_statements, claims=outstage.claim_grants),
    }) }}
{% endmacro %}

{% macro workspace_schema(run, row) %}
    {{ return(outstage.qualified([run.home[0], row["schema_name"]])) }}
{% endmacro %}

{% macro workspace_table(run, row) %}
    {{ return(outstage.qualified([run.home[0], row["schema_name"], row["identifier"]])) }}
{% endmacro %}

{% macro create_statements(run, row) %}
    {% set named = generate_schema_name(row["workspace_id"], outstage.own_node("outstage_workspaces")) | trim %}
    {{ return(outstage.create_schema_statements(
        outstage.qualified([run.home[0], outstage.created_name(named, "schema")]), run
    )) }}
{% endmacro %}

{% macro claim_schemas(run, rows) %}
    {{ return([outstage.update_listed(run.state.workspaces, rows, ["schema_name"], {"created_schema": "true"})]) }}
{% endmacro %}

{# A table's grant follows it at once: a switch between table and view loses the old one. #}
{% macro publish_statements(run, row) %}
    {{ return(
        outstage.replace_statements(run, row, row["load_as"])
        + (outstage.grant_statements(run, row) if row["must_grant"] else [])
    ) }}
{% endmacro %}

{#
    Puts the row's slice in place of the workspace's table or view. One kind cannot replace the other. A table
    `is_final` if no later run would make it again.
#}
{% macro replace_statements(run, row, kind, is_final=false) %}
    {% set rows = (
        outstage.visible_summaries(run.state.workspace_summaries, row["slice_id"])
        if row["table_name"] == "export_summary" and row["snapshot_name"] == outstage.summary_source()
        else outstage.visible_rows(
            outstage.private_table(run, row["snapshot_name"]),
            row["slice_id"],
            fromjson(row["descendant_ids"]) if row["descendant_ids"] else [],
        )
    ) %}
    {% set replacement = run.engine.replacements["transient" if kind == "table" and not is_final else kind] %}
    {% set replace = replacement.format(outstage.workspace_table(run, row), rows | trim) %}
    {{ return([replace] if row["existing_kind"] in (none, kind) else outstage.drop_statements(run, row) + [replace]) }}
{% endmacro %}

{% macro claim_tables(run, rows) %}
    {% set columns = [
        "segment",
        "workspace_id",
        "client_id",
        "schema_name",
        "table_name",
        "identifier",
        "load_as",
        "snapshot_name",
        "reader_role",
        "snowflake_share",
    ] %}
    {% set new_tables %}
        select {{ columns | join(", ") }}, false as is_granted, true as is_pending, false as has_unreported_change
        from {{ rows }} as planned
        where not is_held
    {% endset %}
    {{ return(outstage.claim_grants(run, rows) + [
        outstage.insert_select(
            run.state.workspace_tables, columns + ["is_granted", "is_pending", "has_unreported_change"], new_tables
        ),
    ]) }}
{% endmacro %}

{# `rows` are those of wanted_tables that their workspaces now hold. #}
{% macro record_publishing(run, rows) %}
    {% set now = outstage.literal(run.now) %}
    {{ return([outstage.update_held(run, rows, dict(
        outstage.taken_from(
            "done", ["workspace_id", "load_as", "row_count", "watermark", "snapshot_name", "fingerprint"]
        ),
        changed_at="case when done.is_changed then " ~ now ~ " else stored.changed_at end",
        loaded_at=now,
        is_granted="coalesce(done.reader_role, done.snowflake_share) is not null",
        is_pending="false",
        has_unreported_change="stored.has_unreported_change or done.is_changed",
    ))]) }}
{% endmacro %}
