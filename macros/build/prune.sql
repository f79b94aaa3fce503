{#
    `dbt run-operation outstage.prune`: what `outstage prune --yes` does in the warehouse. Only the runner reaches
    files.
#}
{% macro prune(workspace=none) %}
    {% set run, session = outstage.dbt_run(), outstage.session_statements() %}
    {% do outstage.require_sound_settings(run) %}
    {% set found = outstage.sound_state(run) %}
    {% if not found.tables.workspaces.kind %} {{ return(print("Nothing is retired.")) }} {% endif %}
    {% set checking = dict(run, state=outstage.read_only_state(run, found, []), done={}, work_tables={}) %}
    {% do outstage.require_sound_segments(checking) %}

    {% do outstage.take_lease(run, found) %}
    {% do outstage.send_each(session.begin) %}
    {% do outstage.complete_state(run, found) %}
    {% do outstage.migrate_state(run, found) if not outstage.is_current(found) %}
    {% set choice = none if workspace is none else {"workspaces": [workspace | string | trim | lower]} %}
    {% set pruned = outstage.prune_retired(run, choice) %}
    {% set has_files = outstage.has_rows(outstage.copies_now(run), "kind = 'files' and is_retired") %}
    {% do outstage.send_each(session.end) %}
    {% do outstage.end_lease(run) %}

    {% if choice and not (pruned.workspaces or pruned.tables) %}
        {% do outstage.fail("There is no retired workspace " ~ workspace ~ ". Take it out of the registry first.") %}
    {% endif %}
    {% for kind, names in {
        "workspaces": pruned.workspaces, "objects": pruned.objects, "tables": pruned.other_tables
    }.items() if names %}
        {% do print("Retired {} ({}): {}".format(kind, outstage.number_text(names | length), names | join(", "))) %}
    {% endfor %}
    {% do print(
        "Dropped " ~ outstage.in_words(pruned.tables, "workspace table") ~ "."
        if pruned.workspaces or pruned.objects or pruned.tables
        else "No table is retired."
    ) %}
    {% do print("Retired files remain, which only the runner can delete: outstage prune") if has_files %}
{% endmacro %}
