{# Each workspace's files_url and files_format as given, for the runner to resolve. #}
{% macro api_given_places(run) %} {{ return(outstage.read_registries(run).places) }} {% endmacro %}

{% macro api_check_locations(run, name, places) %}
    {{ return(outstage.check_locations(run, run.settings.segments[name], places | map("list") | list)) }}
{% endmacro %}

{% macro api_wanted_locations(run, wanted) %}
    {{ return(outstage.query("select workspace_id, location, problem from " ~ wanted ~ " order by workspace_id")) }}
{% endmacro %}

{% macro api_record_locations(run, name, wanted) %}
    {% do outstage.record_locations(run, run.settings.segments[name], wanted) %}
{% endmacro %}

{% macro api_plan_purge(run) %} {{ return(outstage.plan_purge(run)) }} {% endmacro %}

{% macro api_due_locations(run, request) %} {{ return(outstage.due_locations(run, request)) }} {% endmacro %}

{# The locations that hold a foreign manifest, or have lost theirs. Writes no state. #}
{% macro api_check_sightings(run, wanted, sightings) %}
    {% set sighted = outstage.judge_sightings(run, wanted, sightings) %}
    {{ return(outstage.location_problems(sighted, "coalesce(problem, loss)")) }}
{% endmacro %}

{# Returns the locations that hold a foreign manifest. The state follows the others. #}
{% macro api_record_sightings(run, wanted, sightings, is_withdrawal) %}
    {% set sighted = outstage.judge_sightings(run, wanted, sightings) %}
    {% do outstage.record_sightings(run, sighted, is_withdrawal) %}
    {{ return(outstage.location_problems(sighted)) }}
{% endmacro %}

{% macro api_claim_files(run, request) %} {{ return(outstage.claim_files(run, request)) }} {% endmacro %}

{% macro api_read_slices(run, plan, table_name, snapshot_name) %}
    {{ return(outstage.read_slices(run, plan, table_name, snapshot_name)) }}
{% endmacro %}

{% macro api_claim_manifests(run, plan, entries) %} {% do outstage.claim_manifests(run, plan, entries) %} {% endmacro %}

{% macro api_litter(run) %}
    {{ return(outstage.query(outstage.litter(run.state.files, run.state.locations))) }}
{% endmacro %}

{% macro api_forget_litter(run, locations) %} {% do outstage.forget_litter(run, locations) %} {% endmacro %}

{% macro api_hand_over_locations(run, wanted, failed) %}
    {% do outstage.hand_over_locations(run, wanted, failed) %}
{% endmacro %}

{% macro api_record_file_results(run, name, wanted, outcomes, workspaces) %}
    {% do outstage.record_file_results(run, run.settings.segments[name], wanted, outcomes, workspaces) %}
{% endmacro %}

{% macro api_retired_files(run, choice) %}
    {% set retired = outstage.retired_now(run, choice) %}
    {{ return({
        "locations": outstage.query("select * from " ~ retired ~ " as retired order by location"),
        "files": outstage.query(
            "select distinct location, path from " ~ run.state.files
            ~ " as files where location in (select location from " ~ retired ~ " as retired)"
        ),
    }) }}
{% endmacro %}

{% macro api_forget_locations(run, locations) %} {% do outstage.forget_locations(run, locations) %} {% endmacro %}
