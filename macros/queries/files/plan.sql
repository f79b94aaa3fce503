{#
    The inputs of file_plan. `request` has the `wanted` locations, those that have `failed`, and its `kind`:
    load      also has is_full, the only `workspaces` to write, and the load's `failures`
    handover  takes files away from locations that have changed hands
    prune     does that too, and takes those of retired objects
    purge     takes tainted files away
    restore   writes the tables that a purge took, which are `listed`, again, for one `segment` and at its `places`
#}
{% macro planned_files(run, request) %}
    {% set state, held = run.state, outstage.usable_locations(run, request.wanted, request.failed) %}
    {% if request.kind == "load" %}
        {% set chosen = request.workspaces %}
        {% set is_chosen = outstage.is_in("lower(workspace_id)", chosen) if chosen else "true" %}
        {% set held = outstage.rows_where(held, "problem is null and " ~ is_chosen) %}
    {% elif request.kind == "restore" %}
        {# The state may still have a location that the registry has just given up. #}
        {% set places = outstage.load_rows(
            run, "places", outstage.place_columns(), request.places | map("list") | list
        ) %}
        {% set held = outstage.rows_where(
            held,
            "is_served and " ~ outstage.matching({"segment": request.segment})
            ~ " and workspace_id || '/' || location in (select workspace_id || '/' || location from " ~ places
            ~ " as places)",
        ) %}
    {% endif %}
    {% set held = outstage.store(run, "held_locations", "select * from " ~ held ~ " as held") %}
    {% set failures = request.get("failures") or outstage.no_rows(outstage.failure_columns()) %}
    {% set offered = outstage.nested(
        outstage.offered_tables(held, outstage.descendants_now(run), state.files, state.objects, state.slices, failures)
    ) %}
    {% if request.kind == "load" %} {% set listings = outstage.load_listings(offered, request.is_full) %}
    {% elif request.kind == "purge" %} {% set listings = outstage.purge_listings(held, state.files) %}
    {% elif request.kind == "restore" %} {% set listings = outstage.restore_listings(offered, request.listed) %}
    {% else %} {% set listings = outstage.withdrawal_listings(held, offered, state.files, request.kind == "prune") %}
    {% endif %}
    {{ return({"held": held, "offered": offered, "listings": outstage.nested(listings)}) }}
{% endmacro %}

{#
    The locations whose manifests must be looked at. Those are due that have work to do, or where a run was cut short.
    A load also looks at every folder, which costs no request and may be missing from this machine.
#}
{% macro due_locations(run, request) %}
    {% set planned = outstage.planned_files(run, request) %}
    {% set judged %}
        select
            held.location,
            held.manifest_sha256,
            listed.location is not null or held.claimed_by is not null or not held.is_own as is_due
        from {{ planned.held }} as held
        left join
            (select distinct location from {{ planned.listings }} as listings) as listed
            on held.location = listed.location
    {% endset %}
    {% set condition = "is_due or not contains(location, '://')" if request.kind == "load" else "is_due" %}
    {{ return(outstage.query("select * from (" ~ judged ~ ") as judged where " ~ condition ~ " order by location")) }}
{% endmacro %}

{# Stores the plan, and lists its new files as Outstage's before they exist, so that a killed run's can be found. #}
{% macro claim_files(run, request) %}
    {% set state, planned = run.state, outstage.planned_files(run, request) %}
    {% set plan = outstage.store(run, "file_plan", outstage.file_plan(
        planned.listings,
        planned.held,
        planned.offered,
        state.files,
        run.id ~ request.kind,
        run.now,
        request.kind == "purge",
    )) %}
    {% set entries = outstage.query("select * from " ~ plan ~ " order by location, table_name") %}
    {% if entries %}
        {% set locations = "(select distinct location from " ~ plan ~ ")" %}
        {% do outstage.transaction([
            outstage.update_listed(state.locations, locations, ["location"], {"claimed_by": outstage.literal(run.id)}),
            outstage.insert_select(
                state.files, ["location", "path"], "select distinct location, path from " ~ plan ~ " where must_write"
            ),
        ]) %}
    {% endif %}
    {{ return({"table": plan, "entries": entries}) }}
{% endmacro %}

{# The rows of the slices that a plan writes of one table; see slices_for_files. #}
{% macro read_slices(run, plan, table_name, snapshot_name) %}
    {% set tables %}
        select slice_number, schema_name, slice_id, case when is_parent then '' end as descendant_ids
        from {{ plan }} as planned
        where {{ outstage.matching({"table_name": table_name, "must_write": true}) }}
    {% endset %}
    {% set slices = outstage.nested(outstage.granted_slices(outstage.nested(tables), outstage.descendants_now(run))) %}
    {{ return(outstage.slices_for_files(outstage.private_table(run, snapshot_name), slices)) }}
{% endmacro %}

{# None if no file is tainted. Otherwise the `wanted` locations of a purge, and the tables `listed` now. #}
{% macro plan_purge(run) %}
    {% set state = run.state %}
    {% if not outstage.has_rows(state.files, "is_tainted") %} {{ return(none) }} {% endif %}
    {% set writing = outstage.segments_with(run, "writes_files", true) %}
    {% set wanted = outstage.tainted_locations(
        state.locations, state.files, state.workspaces, writing, run.settings.target
    ) %}
    {% set listed %}
        select distinct files.location, files.table_name
        from {{ state.files }} as files
        inner join {{ state.locations }} as locations
            on {{ outstage.agreeing("files", "locations", ["location", "manifest_sha256"]) }}
    {% endset %}
    {{ return({
        "wanted": outstage.store(run, "tainted_locations", wanted),
        "listed": outstage.store(run, "formerly_listed", listed),
    }) }}
{% endmacro %}
