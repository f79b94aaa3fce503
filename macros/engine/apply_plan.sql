{# A null schema_name stands for every workspace, and a null table_name for every table. #}
{% macro failure_columns() %}
    {{ return({"action": "text", "schema_name": "text", "table_name": "text", "message": "text"}) }}
{% endmacro %}

{#
    Applies a plan: a select with a row for each change, whose `action` is a key of `actions`. Failures are returned,
    go to the `failures` table and stop no other workspace. In a dry run only the claims and records run, on copies of
    the state.

    Actions run in their order, and the rows of one action at once. `in_rounds` takes a few workspaces at a time through
    all of them, so that a run which is cut short leaves whole ones. Each action has:
    label       what it is called in progress and in failures
    statements  a macro (run, row) that gives one row's DDL
    claims      a macro (run, rows) that gives the state's writes before any DDL; optional
    records     a macro (run, rows) that gives the state's writes for rows that have succeeded; optional
    scope       "table" if a failure concerns that table alone; otherwise it fails the workspace
    is_skipped_after_failure  whether it leaves a failed workspace alone
    harmless_error            a pattern for a warehouse error that means there was nothing to do
#}
{% macro apply_plan(run, plan, actions, failures, in_rounds=false) %}
    {% if not outstage.has_rows(outstage.nested(plan)) %} {{ return([]) }} {% endif %}
    {% set numbered %}
        select *, row_number() over (order by schema_name, table_name, action) as plan_position
        from ({{ plan }}) as planned
    {% endset %}
    {% set stored_plan = outstage.store(run, "plan", numbered) %}
    {% set rows = outstage.query("select * from " ~ stored_plan ~ " order by plan_position") %}

    {# Snowflake cannot put DDL in a transaction. After a crash, the claims tell the next run what is ours to redo. #}
    {% set planned_actions, claims = set(rows | map(attribute="action")), [] %}
    {% for name, action in actions.items() if name in planned_actions and action.claims %}
        {% do claims.extend(
            action.claims(run, outstage.rows_where(stored_plan, outstage.matching({"action": name})))
        ) %}
    {% endfor %}
    {% do outstage.transaction(claims) %}

    {% set work = {"rows": rows, "table": stored_plan, "actions": actions, "failures": failures, "in_rounds": in_rounds} %}
    {% if run.with_senders and not run.dry_run and not run.engine.has_transactional_ddl %}
        {{ return(run.with_senders(rows | length, outstage.apply_rounds, [run, work])) }}
    {% endif %}
    {{ return(outstage.apply_rounds(run, work)) }}
{% endmacro %}

{# `senders` are the runner's connections for DDL that commits by itself; see runner/outstage/senders.py. #}
{% macro apply_rounds(run, work, senders=none) %}
    {% set workspaces = work.rows | groupby("schema_name", case_sensitive=true) | map("last") | list %}
    {% set is_quick, width = run.engine.has_transactional_ddl or run.dry_run, senders.count if senders else 1 %}
    {% set failed_schemas, all_failed, progress = set([]), [], namespace(done=0) %}
    {% for round in workspaces | batch(8 * width if work.in_rounds and not is_quick else workspaces | length) %}
        {% set rows_by_action = {} %}
        {% for rows in round %}
            {% for row in rows %} {% do rows_by_action.setdefault(row["action"], []).append(row) %} {% endfor %}
        {% endfor %}
        {% for name, action in work.actions.items() if name in rows_by_action %}
            {% set skipped = failed_schemas if action.is_skipped_after_failure else [] %}
            {% set due = rows_by_action[name] | rejectattr("schema_name", "in", skipped) | list %}
            {% for wave in due | batch(500 if is_quick else 32 * width) %}
                {% do outstage.show_progress(run, action.label, progress.done, work.rows | length) %}
                {% set progress.done = progress.done + wave | length %}
                {% for _, schema_name, table_name, message in outstage.apply_wave(run, work, action, wave, senders) %}
                    {% do all_failed.append({"schema_name": schema_name, "message": message}) %}
                    {% if not table_name %} {% do failed_schemas.add(schema_name) %} {% endif %}
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(all_failed) }}
{% endmacro %}

{# Sends rows of one action and records those that succeeded, even if the run is then stopping. Returns the failures. #}
{% macro apply_wave(run, work, action, rows, senders) %}
    {% set done, failed = [], [] %}
    {% for row, outcome in zip(rows, outstage.send_rows(run, action, rows, senders)) if outcome %}
        {% set error = outcome["error"] %}
        {% if error and not (action.harmless_error and modules.re.search(action.harmless_error, error)) %}
            {% set table_name = row.table_name if action.scope == "table" else none %}
            {% set message = action.label | capitalize ~ " failed: " ~ error %}
            {% do failed.append([row.action, row.schema_name, table_name, message]) %}
        {% else %} {% do done.append(row["plan_position"] | int) %}
        {% endif %}
    {% endfor %}
    {% do outstage.add_rows(run, work.failures, outstage.failure_columns(), failed) %}
    {% if action.records and done %}
        {% set sent = outstage.rows_where(work.table, "plan_position in (" ~ done | join(", ") ~ ")") %}
        {% do outstage.send_each(action.records(run, outstage.nested(outstage.unfailed_rows(sent, work.failures)))) %}
    {% endif %}
    {% if senders %} {% do senders.stop_if_interrupted() %} {% endif %}
    {{ return(failed) }}
{% endmacro %}
