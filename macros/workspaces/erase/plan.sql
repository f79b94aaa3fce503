{#
    Searches the snapshots, the retired tables and the stage. Writes no state. Returns a `refusal`, or:
    objects     those that were searched, each with the `condition` on its snapshot and its `retired` tables
    erased      a work table of the matching rows in each slice
    unsearched  a sentence for each place that could not be searched
#}
{% macro plan_erasure(run, given) %}
    {% set state, catalog = run.state, outstage.read_catalog(run) %}
    {% set request = dict(given, conditions=[["x__client_id", given.client_id]]) if given.client_id else given %}
    {% set stored = outstage.query(
        outstage.stored_objects(state.objects, catalog, run.home[1]) ~ " order by segment, table_name"
    ) %}
    {% set objects = stored | selectattr("object_name", "eq", request.object_name) | list or (
        stored if request.client_id else []
    ) %}
    {% if not objects and not request.client_id %}
        {% set names = stored | map(attribute="object_name") | unique | sort | join(", ") %}
        {% set choices = " Choose from: " ~ names ~ "." if names %}
        {{ return({"refusal": "No segment has loaded an object named " ~ request.object_name ~ "." ~ choices}) }}
    {% endif %}

    {% set snapshots, stages = {}, [] %}
    {% for object in objects if object.has_snapshot %}
        {% do snapshots.update({object.snapshot_name: outstage.snapshot_source(run, object)}) %}
    {% endfor %}
    {% for segment in run.settings.segments.values() %}
        {% do stages.extend(outstage.attempt(run, outstage.stage_sources, [run, segment, request]).result or []) %}
    {% endfor %}
    {% set witnesses = snapshots.values() | list + stages %}
    {% set refusal = outstage.unknown_column(witnesses, request) if not request.client_id %}
    {% if refusal %} {{ return({"refusal": refusal}) }} {% endif %}

    {% set erased = outstage.store(run, "erased_slices", outstage.empty_select(outstage.erased_slice_columns())) %}
    {% set searched, unsearched = [], [] %}
    {% for object in objects %}
        {# A key means the same only within one stage. #}
        {% set of_stage = witnesses | selectattr("segment", "in", outstage.same_stage(run, object.segment)) | list %}
        {% set found = outstage.search_object(
            run, object, snapshots.get(object.snapshot_name), of_stage, request, catalog
        ) %}
        {% if found.condition %}
            {% do outstage.send(outstage.insert_select(
                erased,
                outstage.erased_slice_columns(),
                outstage.erased_slices(outstage.rows_where(found.snapshot.relation, found.condition), object),
            )) %}
        {% endif %}
        {% do searched.extend([found] if "retired" in found else []) %}
        {% do unsearched.extend([outstage.unsearched_message(object, found.obstacle)] if found.obstacle else []) %}
    {% endfor %}

    {% set row_count = outstage.fetch("select coalesce(sum(row_count), 0) as total from " ~ erased).rows[0][0] | int %}
    {% if request.client_id and not row_count and not outstage.is_known_client(run, request.client_id) %}
        {{ return({"refusal": (
            "No snapshot or workspace has that client ID, so nothing was removed. IDs match exactly."
            ~ " It may be erased already."
        )}) }}
    {% endif %}
    {{ return({
        "refusal": none,
        "request": request,
        "segments": (
            objects | map(attribute="segment") | list or run.settings.segments | list
        ) | unique(case_sensitive=true) | list,
        "objects": searched,
        "erased": erased,
        "row_count": row_count,
        "unsearched": unsearched,
        "warnings": outstage.returning_rows(run, stages, request),
    }) }}
{% endmacro %}

{% macro unknown_column(sources, request) %}
    {% for name, value in request.conditions %}
        {% set found, known = [], [] %}
        {% for source in sources %}
            {% do found.append(outstage.column_in(source, name)) %} {% do known.extend(source.fields) %}
        {% endfor %}
        {% if not found | select | list %}
            {% set meant = outstage.nearest(name, known) %}
            {% set hint = " Did you mean " ~ meant ~ "?" if meant else " Name it as the stage does." %}
            {{ return(request.object_name ~ " has no column named " ~ name ~ ", so nothing was removed." ~ hint) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{#
    The object with its `snapshot`, the `condition` on that and its `retired` tables. An `obstacle` says why all or some
    of it could not be searched.
#}
{% macro search_object(run, object, snapshot, witnesses, request, catalog) %}
    {% set by_value = snapshot and outstage.row_condition(snapshot, request) %}
    {% if request.client_id or not object.snapshot_name %}
        {{ return(dict(object, snapshot=snapshot, condition=by_value, retired=[])) }}
    {% elif not snapshot %} {{ return({"obstacle": "it has lost its snapshot"}) }}
    {% endif %}
    {% set key_fields = outstage.rows_where(run.state.fields, "is_key and " ~ outstage.of_object(object)) %}
    {% set key_names = outstage.query(
        "select lower(field_name) as name from " ~ key_fields ~ " as fields order by 1"
    ) | map(attribute="name") | list %}
    {% set matches = outstage.witnessed_rows(witnesses, key_names, request, true) %}
    {% set work_table = "identities_" ~ local_md5(object.segment)[:12] %}
    {% set key = {"names": key_names, "identities": matches and outstage.store(run, work_table, matches)} %}
    {% set condition = outstage.erasing_condition(snapshot, key, request) %}
    {% if not condition %} {{ return({"obstacle": "it lacks the column, and has no key to match by"}) }} {% endif %}
    {% set unwitnessed = 0 if by_value else outstage.count_unwitnessed(snapshot, witnesses, key_names, request) %}

    {% set retired = [] %}
    {% for row in outstage.query(outstage.retired_copies(outstage.held_now(run, catalog), object)) %}
        {% set table = outstage.workspace_table(run, row) %}
        {% set client = outstage.literal((row.client_id or "") if object.has_client_id else "") %}
        {% set columns = outstage.describe(table, known_to_exist=true) %}
        {% set source = outstage.source_of(run, object.segment, table, columns, client) %}
        {% set of_table = outstage.erasing_condition(source, key, request) %}
        {% do retired.append(dict(row, condition=of_table, row_count=outstage.count_rows(table, of_table or "true"))) %}
    {% endfor %}
    {% set obstacle = unwitnessed and (
        "it lacks the column, and no other place has {:,} of its keys".format(unwitnessed)
    ) %}
    {{ return(dict(object, snapshot=snapshot, condition=condition, retired=retired, obstacle=obstacle)) }}
{% endmacro %}

{% macro unsearched_message(object, obstacle) %}
    {{ return((
        "{0}/{1} was not searched in full: {2}. Erase by a column that it has, or take the rows out of the stage and"
        ~ " discard its history: outstage run {0} --reset {1}"
    ).format(object.segment, object.object_name, obstacle)) }}
{% endmacro %}

{# Tainted leftovers may be those of an erasure that was cut short after the ID had gone. #}
{% macro is_known_client(run, client_id) %}
    {% set state, traces = run.state, [] %}
    {% for table in [state.workspaces, state.workspace_tables, state.locations, state.slices] %}
        {% do traces.append(
            "select 1 as one from " ~ table ~ " where " ~ outstage.matching({"client_id": client_id})
        ) %}
    {% endfor %}
    {% for table in [state.workspace_tables, state.files] %}
        {% do traces.append("select 1 from " ~ table ~ " where is_tainted") %}
    {% endfor %}
    {% for table, columns, condition in outstage.client_mentions(run, client_id) %}
        {% do traces.append("select 1 from " ~ table ~ " where " ~ condition) %}
    {% endfor %}
    {{ return(outstage.has_rows(outstage.nested(traces | join(" union all ")))) }}
{% endmacro %}

{# A warning for each stage object that still has such rows. It names no value, since the summary records it. #}
{% macro returning_rows(run, stages, request) %}
    {% set warnings = [] %}
    {% for source in stages | unique(attribute="relation", case_sensitive=true)
        if outstage.row_condition(source, request) %}
        {% set count = outstage.attempt(
            run, outstage.count_rows, [source.relation, outstage.row_condition(source, request)]
        ).result %}
        {% if count %}
            {% set message = (
                "{} still has {:,} of these rows in the stage, and a later run would bring them back."
                ~ " Remove them upstream first."
            ).format(source.object_name, count) %}
            {% do warnings.append(
                {"code": "stage_has_erased_rows", "subject": source.object_name, "message": message}
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(warnings) }}
{% endmacro %}
