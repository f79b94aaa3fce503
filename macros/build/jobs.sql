{# The jobs that a plain `dbt build` runs, each in its model's turn. It reads the lease but never holds it. #}
{% macro migrate_in_build(run) %}
    {% set found = outstage.sound_state(run) %}
    {% if not outstage.is_current(found) %}
        {% do outstage.refuse_while_leased(run, found) %} {% do outstage.migrate_state(run, found) %}
    {% endif %}
{% endmacro %}

{% macro ingest_in_build(run) %}
    {% do outstage.export_in_build(run, run.settings.datasets, outstage.ingest_lookback) %}
{% endmacro %}

{% macro distribute_in_build(run) %}
    {% do outstage.export_in_build(run, run.settings.segments, outstage.distribute_all) %}
{% endmacro %}

{% macro refuse_while_leased(run, found) %}
    {% set lease = outstage.read_lease(run) if run.engine.needs_lease and found.tables.lease.kind else none %}
    {% if lease and lease.is_taken %}
        {% do outstage.fail("An Outstage run holds the warehouse: " ~ lease.holder ~ ". Try again when it ends.") %}
    {% elif lease and lease.session_ids and not lease.is_abandoned %}
        {# Its holder is dead, but its statements may not be. #}
        {% for id in lease.session_ids.split(",") %} {% do outstage.send(outstage.cancel_statement(id)) %} {% endfor %}
    {% endif %}
{% endmacro %}

{# `export` is a macro (run, settings) that returns its `warnings` and `failures` as sentences. #}
{% macro export_in_build(run, exports, export) %}
    {% if run.settings.problems %}
        {% do outstage.fail_on(outstage.setting_findings(run.settings.problems), "Outstage's settings need mending") %}
    {% endif %}

    {% for warning in run.settings.warnings if exports %}
        {% do log(outstage.plain_text("Outstage: " ~ warning), info=true) %}
    {% endfor %}

    {# With --empty or --sample the user's models hold only part of their rows. #}
    {% if invocation_args_dict.get("empty") or invocation_args_dict.get("sample") %} {{ return(none) }} {% endif %}

    {% set found = outstage.sound_state(run) %}
    {% do outstage.refuse_while_leased(run, found) %}
    {#
        A selection such as out_orders+ has the job but not its tables, and both jobs may run at once. So each creates
        only its own. What they share, and the migration, which changes no table of ingest's, fall to one of them.
    #}
    {% set distribution = outstage.own_node("outstage_load_results") %}
    {% set is_keeper = model.unique_id == distribution.unique_id or distribution.unique_id not in selected_resources %}
    {% set parents = [] %}
    {% for name, table in found.tables.items() if table.node_id in model.depends_on.nodes %}
        {% do parents.append(name) if is_keeper or table.node_id not in distribution.depends_on.nodes %}
    {% endfor %}
    {% do outstage.create_state(found, parents) %}

    {% set session = outstage.session_statements() %}
    {% do outstage.send_each(session.begin) %}
    {% if is_keeper and not outstage.is_current(found) %} {% do outstage.migrate_state(run, found) %} {% endif %}
    {% set failures = [] %}
    {% for name, settings in exports.items() %}
        {% set outcome = export(dict(run, id=run.id ~ "/" ~ name), settings) %}
        {% for warning in outcome.warnings %}
            {% do exceptions.warn(outstage.plain_text("Outstage " ~ name ~ ": " ~ warning)) %}
        {% endfor %}
        {% do failures.extend(outcome.failures) %}
        {% do outstage.drop_work_tables(run) %}
    {% endfor %}
    {% do outstage.send_each(session.end) %}
    {% if failures %} {% do outstage.fail(failures | join("\n")) %} {% endif %}
{% endmacro %}

{% macro ingest_lookback(run, dataset) %}
    {% set part = outstage.ingest(
        run, dataset, {"start": outstage.lookback_start(run, dataset), "end": none, "is_full": true}, {}
    ).part %}
    {% set counts = (
        "{rows_read} read, {rows_inserted} inserted, {rows_updated} updated, {rows_unchanged} unchanged,"
        ~ " {rows_skipped} skipped, {rows_duplicate} duplicate"
    ) %}
    {% do log("Outstage " ~ dataset.name ~ ": " ~ counts.format(**part), info=true) %}
    {{ return({"warnings": part.warnings, "failures": []}) }}
{% endmacro %}

{% macro distribute_all(run, segment) %}
    {% if not segment.publishes %} {{ return(outstage.check_in_build(run, segment)) }} {% endif %}
    {% set request = {"is_full": false, "workspaces": [], "reset": [], "failed_inputs": {} } %}
    {% set warnings = outstage.sync(run, segment, request).warnings %}
    {% do outstage.transaction(outstage.record_row_counts(run)) %}
    {% set failures = [] %}
    {% for cause, count in outstage.fetch(outstage.load_failures(run.state.load_results, run.id)).rows %}
        {% do failures.append("{}, {}: {}".format(segment.name, outstage.in_words(count, "workspace table"), cause)) %}
    {% endfor %}
    {{ return({"warnings": warnings | map(attribute="message") | sort, "failures": failures}) }}
{% endmacro %}

{# That nothing is published is what the settings ask for, so it must not fail a build under --warn-error. #}
{% macro check_in_build(run, segment) %}
    {% set warnings = outstage.check_unpublished(run, segment) %}
    {% for warning in warnings if warning.code == "nothing_published" %}
        {% do log("Outstage " ~ segment.name ~ ": " ~ warning.message, info=true) %}
    {% endfor %}
    {% set others = warnings | rejectattr("code", "eq", "nothing_published") | map(attribute="message") | list %}
    {{ return({"warnings": others, "failures": []}) }}
{% endmacro %}
