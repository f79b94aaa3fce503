{#
    Loads one segment, and leaves a row for each workspace table in outstage_load_results. Returns its warnings as a
    relation. `applied` is what apply_registry returned. `request` has is_full, the lowercase IDs of the only
    `workspaces` to publish, the objects to `reset`, and as `failed_inputs` each object's dataset that has failed.
#}
{% macro distribute(run, segment, applied, request) %}
    {% set state, checked, catalog, failures = run.state, applied.checked, applied.catalog, applied.failures %}
    {% do outstage.fail_on(checked.stage_problems, "Segment " ~ segment.name) %}

    {% set stage = outstage.check_objects(run, segment, checked, catalog, request.reset) %}
    {% do outstage.fail_on(outstage.check_numeric_ids(run, segment, checked, stage), "Segment " ~ segment.name) %}
    {% if outstage.record_objects(run, segment, stage.objects, stage.plan) and run.engine.has_transient_tables %}
        {# An object may have just left the stage. #}
        {% set plan = outstage.preserve_plan(outstage.held_now(run, outstage.read_catalog(run))) %}
        {% do outstage.apply_plan(run, plan, outstage.handover_actions(), failures) %}
    {% endif %}
    {% do outstage.load_snapshots(run, segment, stage, catalog, failures, request) %}

    {% set wanted = outstage.wanted_tables(
        state.workspaces,
        outstage.descendants_now(run),
        state.objects,
        state.slices,
        state.workspace_tables,
        catalog,
        failures,
        segment,
        request,
    ) %}
    {% set tables = outstage.store(run, "wanted_tables", wanted) %}
    {% set outlook = outstage.query(outstage.load_outlook(
        tables,
        outstage.rows_where(state.load_results, outstage.replaced_results(segment)),
        failures,
        outstage.arrivals(run, segment),
        outstage.nested(outstage.unused_snapshots(run, catalog)),
    ))[0] %}
    {% set plan = outstage.publish_plan(tables, outstage.nested(outstage.catalog_schemas(run.home[0]))) %}
    {% set failed = outstage.apply_plan(
        run, plan, outstage.publish_actions(), failures, in_rounds=true
    ) if outlook.has_plan else [] %}

    {% set given_warnings = checked.warnings + outstage.idle_setting_warnings(run, segment) %}
    {% set warnings = outstage.gather_warnings(
        run, segment, checked.registry, given_warnings, stage.findings, catalog, failures
    ) %}
    {% do outstage.record_results(
        run, segment, tables, failures, warnings, request.workspaces, is_routine=outlook.is_routine and not failed
    ) %}
    {% if outlook.has_plan or outlook.may_free_snapshots %}
        {% do outstage.fail_on(outstage.drop_unused_snapshots(run, catalog, failures), "Segment " ~ segment.name) %}
    {% endif %}
    {{ return(warnings) }}
{% endmacro %}

{#
    Records the registry, then takes away what workspaces may no longer have. This comes before the stage is read, so
    it happens even when the stage is broken. Returns what was `checked`, the `catalog` and the table of `failures`.
#}
{% macro apply_registry(run, segment) %}
    {% if segment.hide and not run.dry_run %} {% do outstage.purge_hidden(run, segment) %} {% endif %}
    {% set checked = outstage.check_segment(run, segment) %}
    {% if checked.stage_problems | selectattr("code", "eq", "model_is_workspace_table") | list %}
        {# Once the model has moved away, the rows that it left must be replaced. #}
        {% do outstage.send(outstage.update_listed(
            run.state.workspace_tables,
            outstage.built_relations(run),
            ["schema_name", "identifier"],
            {"is_pending": "true"},
        )) %}
    {% endif %}
    {% do outstage.fail_on(checked.registry_problems, "Segment " ~ segment.name) %}

    {% set changes = outstage.registry_changes(run, segment.name, checked.registry, checked.sound_segments) %}
    {% set schemas = (
        outstage.nested(outstage.known_schemas(run.state.workspaces, run.state.workspace_tables))
        if run.engine.schemas_per_catalog_read
        else outstage.no_rows({"schema_name": "text"})
    ) %}
    {% set outlook = outstage.query(outstage.registry_outlook(outstage.nested(changes), run.state.files, schemas)) %}
    {% set has_changes = outlook[0].has_changes %}
    {% if has_changes %} {% do outstage.record_workspaces(run, changes) %} {% endif %}

    {% set catalog = outstage.read_catalog(
        run, none if has_changes else outlook | map(attribute="schema_name") | select | list
    ) %}
    {% set failures = outstage.new_failures(run) %}
    {% set plan = outstage.handover_plan(outstage.held_now(run, catalog), segment.name) %}
    {% do outstage.apply_plan(run, plan, outstage.handover_actions(), failures) %}
    {{ return({
        "checked": checked,
        "catalog": catalog,
        "failures": failures,
        "may_have_tainted_files": has_changes or outlook[0].has_tainted_files,
    }) }}
{% endmacro %}

{% macro new_failures(run) %}
    {{ return(outstage.store(run, "failures", outstage.empty_select(outstage.failure_columns()))) }}
{% endmacro %}

{# A table that a dbt model has taken over is no longer Outstage's to empty or drop. #}
{% macro held_now(run, catalog) %}
    {% set state = run.state %}
    {% set not_dbts %}
        select existing.*
        from {{ catalog }} as existing
        left join {{ outstage.built_relations(run) }} as built
            on {{ outstage.agreeing("existing", "built", ["schema_name", "identifier"]) }}
        where built.identifier is null
    {% endset %}
    {% set segments = {
        "schemaless": outstage.segments_with(run, "load_as", "none"),
        "summarised": outstage.segments_with(run, "has_summary_view", true),
    } %}
    {{ return(outstage.nested(outstage.held_tables(
        state.workspace_tables,
        state.workspaces,
        outstage.descendants_now(run),
        state.objects,
        outstage.nested(not_dbts),
        run.home[1],
        segments,
    ))) }}
{% endmacro %}
