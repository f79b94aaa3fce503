{% macro state_format() %} {{ return(2) }} {% endmacro %}

{# Raised when the format gains steps before its release, so that state from an earlier commit takes them too. #}
{% macro format_revision() %} {{ return(5) }} {% endmacro %}

{#
    The steps from each format to the next, in order. The format is stamped only after the last, so after a kill they
    all run again: each must be safe to repeat.
    format     the format that it leads to
    changes    the table that it writes, which is created first if it is missing
    reads      the tables without which there is nothing to migrate
    statement  one SQL statement, or none
#}
{% macro migrations(state) %}
    {{ return([
        {
            "format": 2,
            "changes": "object_versions",
            "reads": ["objects", "workspace_tables"],
            "statement": outstage.insert_select(
                state.object_versions,
                ["segment", "table_name", "snapshot_name"],
                outstage.unlisted_versions(state.objects, state.workspace_tables, state.object_versions),
            ),
        },
        outstage.added_column(2, state, "load_results", "warning_codes", "text"),
        outstage.added_column(2, state, "workspaces", "state_database", "text"),
        outstage.added_column(2, state, "workspaces", "state_schema", "text"),
        outstage.added_column(2, state, "meta", "revision", "integer"),
        {
            "format": 2,
            "changes": "providers",
            "reads": ["ledger"],
            "statement": outstage.record_format_1_providers(state.providers, state.ledger),
        },
        outstage.added_column(2, state, "objects", "has_global_keys", "boolean"),
        outstage.added_column(2, state, "objects", "needs_recheck", "boolean"),
        {
            "format": 2,
            "changes": "objects",
            "reads": ["objects"],
            "statement": outstage.mark_format_1_objects(state.objects),
        },
        outstage.added_column(2, state, "workspaces", "snowflake_share", "text"),
        outstage.added_column(2, state, "workspace_tables", "snowflake_share", "text"),
        outstage.added_table(2, "locations"),
        outstage.added_table(2, "files"),
        outstage.added_table(2, "workspace_summaries"),
        outstage.added_column(2, state, "workspaces", "display_name", "text"),
        outstage.added_column(2, state, "workspaces", "parent_schema", "text"),
        outstage.added_column(2, state, "workspaces", "awaits_history", "boolean"),
        outstage.added_column(2, state, "workspaces", "former_segment", "text"),
        outstage.added_column(2, state, "workspace_tables", "is_tainted", "boolean"),
        outstage.added_column(2, state, "files", "is_tainted", "boolean"),
        outstage.added_table(2, "row_counts"),
        outstage.added_table(2, "alerts"),
        outstage.lease_sessions_column(state),
    ]) }}
{% endmacro %}

{# Format 1 sent each dataset under its own name. #}
{% macro record_format_1_providers(providers, ledger) %}
    insert into {{ providers }} (destination, dataset, provider)
    select destination, dataset, dataset
    from (
        select destination, dataset from {{ ledger }} except select destination, dataset from {{ providers }}
    ) as routes
{% endmacro %}

{# Objects that format 2 records have the mark already. #}
{% macro mark_format_1_objects(objects) %}
    update {{ objects }}
    set needs_recheck = snapshot_name is not null
    where needs_recheck is null
{% endmacro %}

{# The runner migrates under the lease, so it takes this step before the others too. #}
{% macro lease_sessions_column(state) %}
    {{ return(outstage.added_column(2, state, "lease", "session_ids", "text")) }}
{% endmacro %}

{% macro added_column(format, state, table, name, kind) %}
    {% set column = name ~ " " ~ outstage.sql_type(kind) %}
    {% set statement = "alter table " ~ state[table] ~ " add column if not exists " ~ column %}
    {{ return({"format": format, "changes": table, "reads": [table], "statement": statement}) }}
{% endmacro %}

{% macro added_table(format, table) %}
    {{ return({"format": format, "changes": table, "reads": [], "statement": none}) }}
{% endmacro %}

{# The steps that the state needs, written against the tables in `state`. #}
{% macro due_migrations(found, state) %}
    {% set steps = outstage.migrations(state) | selectattr("format", "gt", found.format) | list %}
    {% if found.moved_from %} {% do steps.append(outstage.republish_views(state)) %} {% endif %}
    {% set missing = found.tables | dictsort | rejectattr("1.kind") | map("first") | list %}
    {% set due = [] %}
    {% for step in steps if not step.reads | select("in", missing) | list %} {% do due.append(step) %} {% endfor %}
    {{ return(due) }}
{% endmacro %}

{# A workspace's view names its snapshot's database and schema, so it breaks when the state moves. #}
{% macro republish_views(state) %}
    {% set statement = outstage.update_where(state.workspace_tables, {"is_pending": true}, "load_as = 'view'") %}
    {{ return({"changes": "workspace_tables", "reads": ["workspace_tables"], "statement": statement}) }}
{% endmacro %}

{% macro is_current(found) %} {{ return(found.format == outstage.state_format() and found.is_stamped) }} {% endmacro %}

{# Brings the state to this release's format, and stamps it with that and with its place. #}
{% macro migrate_state(run, found) %}
    {% set steps = outstage.due_migrations(found, run.state) %}
    {% do outstage.create_state(found, ["meta"] + steps | map(attribute="changes") | list) %}
    {% do outstage.send_each(steps | map(attribute="statement") | select) %}
    {# Its definition may have changed since the release that made it. #}
    {% if found.has_view %} {% do outstage.create_state_view(run, "create or replace view") %} {% endif %}
    {% do outstage.write_stamps(run, found.tables.workspaces.kind) %}
{% endmacro %}
