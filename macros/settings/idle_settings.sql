{# Findings about a segment's settings that have no effect on this run, so that nobody takes its Success for more. #}
{% macro idle_setting_warnings(run, segment) %}
    {% if not segment.publishes %} {{ return([outstage.unpublished_warning(run, segment)]) }} {% endif %}
    {% set is_runner = run.catch is not none %}
    {% set has_own_urls = outstage.read_registries(run).places
        | selectattr("segment", "eq", segment.name) | selectattr("url") | list %}
    {% set why = (
        "only outstage run writes files" if segment.writes_files
        else "the target " ~ run.settings.target ~ " is not among files.targets"
    ) %}
    {% set is_schemaless = segment.load_as == "none" %}
    {% set warnings = [] %}
    {% for code, applies, message in [
        [
            "nothing_published",
            is_schemaless and not (is_runner and segment.writes_files),
            "Nothing was published: load_as is none, and " ~ why ~ ".",
        ],
        [
            "files_not_written",
            is_runner and segment.files and not segment.writes_files and not is_schemaless,
            "No files were written: " ~ why ~ ". Add it there if it should write them.",
        ],
        [
            "files_not_written",
            is_runner and segment.writes_files and not segment.files.url and not has_own_urls and not is_schemaless,
            "No files were written: no workspace has a location. Give files a url, or the registry a files_url.",
        ],
        [
            "files_not_written",
            is_runner and has_own_urls and not segment.files,
            "The registry has a files_url, but no files were written. Give the segment files: {targets: [prod]}.",
        ],
        [
            "summary_without_schema",
            is_schemaless and segment.workspace_summary,
            "workspace_summary does nothing under load_as: none. A client reads its manifest.json instead.",
        ],
    ] if applies %}
        {% do warnings.append({"code": code, "subject": segment.name, "message": message}) %}
    {% endfor %}
    {{ return(warnings) }}
{% endmacro %}

{% macro unpublished_warning(run, segment) %}
    {% set left = outstage.count_rows(
        run.state.workspaces, outstage.matching({"segment": segment.name, "is_retired": false})
    ) %}
    {% set message = (
        "Nothing was published: the target {} is not among the segment's targets, so the stage is only checked."
    ) %}
    {% set of_left = " Its workspace here gets no new data." if left == 1 else (
        " Its {:,} workspaces here get no new data.".format(left) if left
    ) %}
    {{ return({
        "code": "nothing_published", "subject": segment.name, "message": message.format(run.settings.target) ~ of_left
    }) }}
{% endmacro %}
