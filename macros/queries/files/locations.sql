{# A segment's wanted locations, as a work table. Writes no state. #}
{% macro check_locations(run, segment, places) %}
    {% set given = outstage.load_registries(run) %}
    {{ return(outstage.store(run, "wanted_locations", outstage.wanted_locations(
        outstage.load_rows(run, "places", outstage.place_columns(), places),
        outstage.nested(outstage.registry(given.entries, given.lifecycle)),
        run.state.locations,
        outstage.unread_segments(run),
        segment,
    ))) }}
{% endmacro %}

{% macro record_locations(run, segment, wanted) %}
    {% set changes = outstage.location_changes(wanted, run.state.locations, segment.name, run.settings.target) %}
    {% set only_inserted = ["segment", "workspace_id", "schema_name", "client_id", "has_unreported_change"] %}
    {% do outstage.merge_changes(
        run, run.state.locations, changes, ["location"], ["is_retired", "target_name"], only_inserted
    ) %}
{% endmacro %}

{% macro listed_locations(run, locations) %}
    {{ return(outstage.load_rows(run, "listed_locations", {"location": "text"}, locations | batch(1) | list)) }}
{% endmacro %}

{# held_locations, less those that have `failed` in this run. #}
{% macro usable_locations(run, wanted, failed) %}
    {{ return(outstage.rows_where(
        outstage.nested(outstage.held_locations(wanted, run.state.locations)),
        "location not in (select location from " ~ outstage.listed_locations(run, failed) ~ " as failed)",
    )) }}
{% endmacro %}

{# A location goes to its new owner once nothing of the last one's is there. #}
{% macro hand_over_locations(run, wanted, failed) %}
    {% set emptied = outstage.rows_where(
        outstage.usable_locations(run, wanted, failed),
        "not is_own and location not in (select location from " ~ run.state.files ~ " as files)",
    ) %}
    {% set owner = outstage.taken_from("done", ["segment", "workspace_id", "schema_name", "client_id"]) %}
    {% do outstage.send(
        outstage.update_listed(run.state.locations, emptied, ["location"], dict(owner, loaded_at="null"))
    ) %}
{% endmacro %}

{% macro retired_now(run, choice=none) %}
    {{ return(outstage.nested(outstage.retired_locations(
        outstage.rows_where(run.state.locations, outstage.is_chosen(choice)),
        outstage.segments_with(run, "writes_files", true),
        run.settings.target,
    ))) }}
{% endmacro %}

{% macro forget_locations(run, locations) %}
    {% set listed = outstage.listed_locations(run, locations) %}
    {% do outstage.transaction([
        outstage.delete_listed(run.state.files, listed, ["location"]),
        outstage.delete_listed(run.state.locations, listed, ["location"]),
    ]) %}
{% endmacro %}
