{#
    The actions of handover_plan; see apply_plan. Emptying goes first, so that it holds even where a revoke then fails.
    A refill may turn a view into a table, so it comes after that view's revoke.
#}
{% macro handover_actions() %}
    {% set empty = {
        "label": "emptying for a new client",
        "statements": outstage.empty_statements,
        "claims": outstage.claim_emptying,
        "records": outstage.record_emptying,
    } %}
    {% set freeze = {
        "label": "freezing a retired workspace",
        "statements": outstage.freeze_statements,
        "claims": outstage.claim_freezing,
        "records": outstage.record_freezing,
    } %}
    {% set refill = {
        "label": "removing what a workspace may no longer hold",
        "statements": outstage.refill_statements,
        "records": outstage.record_refilling,
    } %}
    {% set preserve = {
        "label": "making a retired table permanent", "statements": outstage.preserve_statements, "scope": "table"
    } %}
    {{ return(
        dict(dict({"empty": empty}, **outstage.revoke_actions()), refill=refill, freeze=freeze, preserve=preserve)
    ) }}
{% endmacro %}

{#
    Replaced rather than truncated, so that Time Travel cannot show the last client's rows. Whoever was granted the
    table, by hand too, was granted the last client's.
#}
{% macro empty_statements(run, row) %}
    {% set table = outstage.workspace_table(run, row) %}
    {% set replacements = run.engine.ungranted_replacements if row.has_new_client else run.engine.replacements %}
    {% if row.existing_kind == "table" %}
        {{ return([replacements.table.format(table, "select * from " ~ table ~ " where false")]) }}
    {% elif row.existing_kind == "view" and row.snapshot_name == outstage.summary_source() %}
        {% set rows = outstage.visible_summaries(run.state.workspace_summaries, row.owner) %}
        {{ return([replacements.view.format(table, rows)]) }}
    {% elif row.existing_kind == "view" and row.has_snapshot %}
        {{ return([replacements.view.format(
            table, outstage.visible_rows(outstage.private_table(run, row.snapshot_name), none)
        )]) }}
    {% endif %}
    {{ return(outstage.drop_statements(run, row)) }}
{% endmacro %}

{# If the emptying is cut short and the registry's change undone, the table must still be published again. #}
{% macro claim_emptying(run, rows) %}
    {{ return([outstage.update_held(run, rows, {"is_pending": "true", "is_granted": "false"})]) }}
{% endmacro %}

{% macro record_emptying(run, rows) %}
    {{ return([outstage.update_held(run, rows, {
        "segment": "done.segment",
        "client_id": "done.client_id",
        "row_count": "0",
        "watermark": "null",
        "fingerprint": "null",
        "changed_at": outstage.literal(run.now),
        "has_unreported_change": "true",
        "snapshot_name": "case when not done.is_tainted then stored.snapshot_name end",
        "is_tainted": "false",
    })]) }}
{% endmacro %}

{% macro refill_statements(run, row) %}
    {% set kind = "table" if row.must_freeze else row.existing_kind %}
    {{ return(outstage.replace_statements(run, dict(row, snapshot_name=row.current_snapshot), kind, row.is_retired)) }}
{% endmacro %}

{% macro record_refilling(run, rows) %}
    {% set refilled %}
        select offered.*, case when planned.must_freeze then 'table' else planned.existing_kind end as load_as
        from {{ rows }} as planned
        inner join
            {{ outstage.slices_now(run) }} as offered
            on {{ outstage.agreeing("planned", "offered", ["schema_name", "table_name"]) }}
    {% endset %}
    {% set is_changed = "(done.fingerprint is distinct from stored.fingerprint)" %}
    {{ return([outstage.update_held(run, outstage.nested(refilled), dict(
        outstage.taken_from("done", ["load_as", "snapshot_name", "row_count", "watermark", "fingerprint"]),
        changed_at="case when " ~ is_changed ~ " then " ~ outstage.literal(run.now) ~ " else stored.changed_at end",
        has_unreported_change="stored.has_unreported_change or " ~ is_changed,
        is_tainted="false",
    ))]) }}
{% endmacro %}

{% macro freeze_statements(run, row) %}
    {{ return(outstage.replace_statements(run, row, "table", is_final=true)) }}
{% endmacro %}

{# The view is dropped first. If the run stops there, this tells the next that the table is still due. #}
{% macro claim_freezing(run, rows) %}
    {{ return([outstage.update_held(run, rows, {"is_pending": "true"})]) }}
{% endmacro %}

{% macro record_freezing(run, rows) %}
    {{ return([outstage.update_held(run, rows, {"load_as": "'table'"})]) }}
{% endmacro %}

{# A retired table may be the last copy of its rows. Snowflake cannot change a table's type in place. #}
{% macro preserve_statements(run, row) %}
    {% set table = outstage.workspace_table(run, row) %}
    {{ return([run.engine.replacements.table.format(table, "select * from " ~ table)]) }}
{% endmacro %}
