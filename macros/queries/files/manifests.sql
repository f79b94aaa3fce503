{#
    Records each manifest before it is written, so that a later run knows it for ours whether or not that happened.
    `entries` has what only the runner knows of the plan's rows.
#}
{% macro claim_manifests(run, plan, entries) %}
    {% set columns = {
        "location": "text",
        "manifest_sha256": "text",
        "table_name": "text",
        "column_types": "text",
        "byte_count": "integer",
        "sha256": "text",
    } %}
    {% set given = outstage.store(run, "manifest_entries", outstage.empty_select(columns)) %}
    {% do outstage.add_rows(run, given, columns, entries) %}
    {% set listed %}
        select planned.* exclude (location, table_name, column_types, byte_count, sha256), given.*
        from {{ plan }} as planned
        inner join {{ given }} as given on {{ outstage.agreeing("planned", "given", ["location", "table_name"]) }}
    {% endset %}
    {% set manifests = "(select distinct location, manifest_sha256 from " ~ given ~ ")" %}
    {% do outstage.transaction([
        outstage.insert_select(run.state.files, outstage.file_columns(), listed),
        outstage.update_listed(
            run.state.locations, manifests, ["location"], {"claimed_sha256": "done.manifest_sha256"}
        ),
    ]) %}
{% endmacro %}

{# `sightings` has each location and the SHA-256 of its manifest. Returns a work table of sighted_locations. #}
{% macro judge_sightings(run, wanted, sightings) %}
    {% set given = outstage.load_rows(run, "sightings", {"location": "text", "sha256": "text"}, sightings) %}
    {{ return(outstage.store(run, "sighted", outstage.sighted_locations(given, wanted, run.state.locations))) }}
{% endmacro %}

{% macro location_problems(sighted, problem="problem") %}
    {{ return(outstage.query(
        "select location, {0} as problem from {1} where {0} is not null order by location".format(problem, sighted)
    )) }}
{% endmacro %}

{#
    Makes the state follow the sightings. After a withdrawal, no reader may go on following the previous manifest. Where
    a foreign one has replaced ours, the claim makes every run look again.
#}
{% macro record_sightings(run, sighted, is_withdrawal) %}
    {% set state, ours = run.state, outstage.rows_where(sighted, "problem is null") %}
    {% set inherited %}
        select files.* exclude (location), sighted.location
        from {{ sighted }} as sighted
        inner join {{ state.files }} as files on sighted.original = files.location
    {% endset %}
    {% set foreign = outstage.rows_where(sighted, "problem is not null") %}
    {% set overshared = outstage.rows_where(
        outstage.nested(outstage.overshared_locations(state.locations, state.files, state.objects)),
        "location in (select location from " ~ ours ~ " as ours)",
    ) %}
    {% do outstage.transaction([
        outstage.insert_select(state.files, outstage.file_columns(), inherited),
        outstage.update_listed(state.locations, ours, ["location"], {
            "manifest_sha256": "done.manifest_sha256",
            "previous_sha256": "null" if is_withdrawal else "done.previous_sha256",
            "claimed_sha256": "null",
            "claimed_by": outstage.literal(run.id),
            "changed_at": "case when done.is_claimed then " ~ outstage.literal(run.now) ~ " else stored.changed_at end",
            "has_unreported_change": "stored.has_unreported_change or done.is_claimed",
        }),
        outstage.update_listed(state.locations, overshared, ["location"], {"previous_sha256": "null"}),
        outstage.update_listed(state.locations, foreign, ["location"], {"claimed_by": outstage.literal(run.id)})
        ~ " and stored.manifest_sha256 is not null",
    ]) %}
{% endmacro %}

{# The litter of these locations is gone. One whose manifest may or may not have arrived stays claimed. #}
{% macro forget_litter(run, locations) %}
    {% set state = run.state %}
    {% set swept = outstage.rows_where(
        state.locations, "location in (select location from " ~ outstage.listed_locations(run, locations) ~ " as swept)"
    ) %}
    {% do outstage.transaction([
        outstage.delete_listed(state.files, swept, ["location"]) ~ " and not " ~ outstage.is_in_use("stored", "listed"),
        outstage.update_listed(state.locations, swept, ["location"], {"claimed_by": "null"})
        ~ " and stored.claimed_sha256 is null",
    ]) %}
{% endmacro %}
