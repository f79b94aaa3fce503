{# Appends a summary row for each of `attempted`: an export, and dbt's result of its job. `results` are all of dbt's. #}
{% macro summarise_build(run, attempted, results, is_state_sound) %}
    {% set state, left, runs = run.state, {}, [] %}
    {% for run_id, parts in outstage.fetch(
        "select run_id, parts from {} union select run_id, null from {}".format(
            state.ingest_results, state.load_results
        )
    ).rows %}
        {% do left.update({run_id[16:]: {"id": run_id, "parts": parts and fromjson(parts)} }) %}
    {% endfor %}
    {% for export, job in attempted %}
        {% set done = left.get(outstage.run_id_ending(export.name)) or {
            "id": outstage.build_run_id(export.name),
            "parts": [outstage.part_without_results(run, export, job, results)],
        } %}
        {% set began = job.timing | map(attribute="started_at") | select | first %}
        {% do runs.append(dict(done, export_id=export.name, start_at=outstage.clock(began) if began else run.now)) %}
    {% endfor %}

    {% set opened = [] %}
    {% for each in runs %}
        {% do opened.append({
            "run_id": each.id, "export_id": each.export_id, "start_at": each.start_at, "holder": outstage.build_holder()
        }) %}
    {% endfor %}
    {% do outstage.transaction([
        outstage.insert_values(state.open_runs, opened), outstage.delete_where(state.ingest_results, "true")
    ]) %}
    {% for each in runs %}
        {% set is_ingested = each.export_id in run.settings.datasets and not each.parts[0].message %}
        {# A build reads the whole lookback and knows no gaps, so the window is left to the runner. #}
        {% set ingested = {
            "dataset": each.export_id, "has_change": each.parts | selectattr("updated") | list, "gaps": none
        } if is_ingested %}
        {% do outstage.close_run(
            dict(run, id=each.id), each.export_id, each.start_at, run.now, each.parts, ingested, is_state_sound
        ) %}
    {% endfor %}
{% endmacro %}

{# The one part of an export that its job did not finish, or of a segment that it only checked. #}
{% macro part_without_results(run, export, job, results) %}
    {% if job.status == "success" and export.get("publishes") == false %}
        {{ return(outstage.warned(outstage.new_part(export.name), outstage.idle_settings(run, export))) }}
    {% elif job.status == "success" %}
        {{ return(outstage.new_part(export.name, "Another run replaced this build's results before its summary.")) }}
    {% elif job.status != "skipped" %} {{ return(outstage.new_part(export.name, outstage.build_failure(job))) }}
    {% endif %}

    {% set own = outstage.origin_ids(export) + (
        outstage.flattened(outstage.published_models(export).values()) if "publishes" in export else []
    ) %}
    {% set failed, causes = results | selectattr("status", "in", ["error", "fail", "partial success"]) | list, [] %}
    {% for inputs in [outstage.upstream(own), outstage.upstream(job.node.depends_on.nodes, through=true)] %}
        {% for result in failed %}
            {% set is_test = result.node.resource_type in ("test", "unit_test") %}
            {% do causes.append(result) if inputs.intersection(
                result.node.depends_on.nodes if is_test else [result.node.unique_id]
            ) %}
        {% endfor %}
    {% endfor %}
    {% set cause = (causes + failed) | first %}
    {{ return(outstage.new_part(
        export.name, "The export was skipped." ~ (" " ~ outstage.build_failure(cause) if cause)
    )) }}
{% endmacro %}

{# One of dbt's results in words, without its heading and its stack of macros. #}
{% macro build_failure(result) %}
    {% set heading = "\\A(\\w+ Error in .*\n|Error executing .*? Compilation Error for \\S+ from \\S+ )" %}
    {% set text = modules.re.sub(heading ~ "|(?m:^ *(> in|> called by|\\(in) .*\n?)", "", result.message or "") %}
    {{ return(
        "dbt build failed at {}. {}".format(result.node.name, outstage.plain_text(text | replace("\n  ", "\n") | trim))
    ) }}
{% endmacro %}
