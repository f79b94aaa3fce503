{#
    Sends DDL for each row of a select, whose `action` is a key of `actions`. A failure stops no other workspace. Each
    is returned as a finding with the row's segment, workspace_id, schema_name and table_name. In a dry run only the
    claims and records run, on copies of the state.

    Actions run in their order, and the rows of one action at once. `in_rounds` takes a few workspaces at a time through
    all of them, so that a run which is cut short leaves whole ones. Each action has:
    label       what it is called in progress and in failures
    statements  a macro (run, row) that gives one row's DDL
    claims      a macro (run, rows) that gives the state's writes before any DDL; optional
    records     a macro (run, rows) that gives the state's writes for rows that have succeeded; optional
    is_local    whether a failure concerns that table alone; otherwise it `stops_workspace`
    is_skipped_after_failure  whether it leaves a failed workspace alone
    harmless_error            a pattern for a warehouse error that means there was nothing to do
#}
{% macro apply_actions(run, select, actions, in_rounds=false) %}
    {% if not outstage.has_rows(outstage.nested(select)) %} {{ return([]) }} {% endif %}
    {% set table = outstage.store(
        run,
        "actions",
        (
            "select *, row_number() over (order by schema_name, table_name, action) as action_number from (" ~ select
            ~ ") as due"
        ),
    ) %}
    {% set rows = outstage.query("select * from " ~ table ~ " order by action_number") %}

    {# Snowflake cannot put DDL in a transaction. After a crash, the claims tell the next run what is ours to redo. #}
    {% set due_actions, claims = set(rows | map(attribute="action")), [] %}
    {% for name, action in actions.items() if name in due_actions and action.claims %}
        {% do claims.extend(action.claims(run, outstage.rows_where(table, outstage.matching({"action": name})))) %}
    {% endfor %}
    {% do outstage.transaction(claims) %}

    {% set work = {"rows": rows, "table": table, "actions": actions, "in_rounds": in_rounds} %}
    {% if run.with_senders and not run.dry_run and not run.engine.ddl_per_transaction %}
        {{ return(run.with_senders(rows | length, outstage.apply_rounds, [run, work])) }}
    {% endif %}
    {{ return(outstage.apply_rounds(run, work)) }}
{% endmacro %}

{# `senders` are the runner's connections for DDL that commits by itself; see runner/outstage/run/senders.py. #}
{% macro apply_rounds(run, work, senders=none) %}
    {% set workspaces = work.rows | groupby("schema_name", case_sensitive=true) | map("last") | list %}
    {% set is_quick, width = run.engine.ddl_per_transaction or run.dry_run, senders.count if senders else 1 %}
    {% set failed_schemas, failures, progress = set([]), [], namespace(done=0) %}
    {% for round in workspaces | batch(8 * width if work.in_rounds and not is_quick else workspaces | length) %}
        {% set rows_by_action = {} %}
        {% for rows in round %}
            {% for row in rows %} {% do rows_by_action.setdefault(row["action"], []).append(row) %} {% endfor %}
        {% endfor %}
        {% for name, action in work.actions.items() if name in rows_by_action %}
            {% set skipped = failed_schemas if action.is_skipped_after_failure else [] %}
            {% set due = rows_by_action[name] | rejectattr("schema_name", "in", skipped) | list %}
            {% for wave in due | batch((run.engine.ddl_per_transaction or 500) if is_quick else 32 * width) %}
                {% do outstage.show_progress(run, action.label, progress.done, work.rows | length) %}
                {% set progress.done = progress.done + wave | length %}
                {% do failures.extend(outstage.apply_wave(run, work, action, wave, senders, failed_schemas)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(failures) }}
{% endmacro %}

{#
    Sends rows of one action, and records those that succeeded, even if the run is then stopping. Nothing is recorded of
    a workspace that has failed, so all is tried again. Returns the failures.
#}
{% macro apply_wave(run, work, action, rows, senders, failed_schemas) %}
    {% set sent, failures = [], [] %}
    {% for row, outcome in zip(rows, outstage.send_rows(run, action, rows, senders)) if outcome %}
        {% set error = outcome["error"] %}
        {% if error and not (action.harmless_error and modules.re.search(action.harmless_error, error)) %}
            {% do failed_schemas.add(row.schema_name) if not action.is_local %}
            {% do failures.append(outstage.found(
                "warehouse_error", row.workspace_id, action=action.label | capitalize, error=error,
                stops_workspace=not action.is_local, segment=row.segment, workspace_id=row.workspace_id,
                schema_name=row.schema_name, table_name=row.table_name,
            )) %}
        {% else %} {% do sent.append(row) %}
        {% endif %}
    {% endfor %}
    {% set done = sent | rejectattr("schema_name", "in", failed_schemas) | join(", ", attribute="action_number") %}
    {% if action.records and done %}
        {% do outstage.send_each(
            action.records(run, outstage.rows_where(work.table, "action_number in (" ~ done ~ ")"))
        ) %}
    {% endif %}
    {% if senders %} {% do senders.stop_if_interrupted() %} {% endif %}
    {{ return(failures) }}
{% endmacro %}
