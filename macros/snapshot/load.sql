{#
    Brings an object's snapshot up to date with the stage, unless a segment that shares it has done so in this command,
    and adds to `statements` those that make the object show it. Returns the findings. `request` has is_full and the
    objects to `reset`.
#}
{% macro load_object(run, segment, layout, store, request, statements) %}
    {% set load = outstage.describe_load(run, segment, layout, store, request) %}
    {% set outcomes = run.done.setdefault("loads", {}) %}
    {% set findings = outstage.judge_history(run, load, store) %}
    {% if outstage.problems_among(findings) %} {{ return(findings) }} {% endif %}

    {% set source = load.description.source %}
    {% if source not in outcomes %}
        {% set tried = outstage.attempt(run, outstage.load_snapshot, [run, load]) %}
        {% do outcomes.update({
            source: tried.result or {"findings": [outstage.load_failure(run, load, tried.error)]}
        }) %}
    {% endif %}
    {% if outcomes[source].snapshot %}
        {% do statements.extend(outstage.show_snapshot(run, load, outcomes[source].snapshot)) %}
    {% endif %}
    {{ return(findings + outcomes[source].findings) }}
{% endmacro %}

{#
    All that is known of a load before it reads a row. Of the segments that share the snapshot, the strictest counts.
    object, sharers  the rows of outstage_objects that ask for this source
    layout           the object's, without the fields that all of them hide
    description      the snapshot that it calls for
    stored           the snapshot that it starts from, if any; is_in_place if that needs no new table
    old_fields       that one's, under today's names; has_same_key if its key is today's
    keeps_history    whether stored rows that have left the stage stay; the undecided_segment has no setting for that
    is_withdrawn     whether a sharer is, or a segment whose history it would take over
#}
{% macro describe_load(run, segment, given_layout, store, request) %}
    {% set name, source = given_layout.name, outstage.source_of(run, segment, given_layout.name) %}
    {% set sharers = outstage.sharers_of(run, store, name, source) %}
    {% set object = sharers | selectattr("segment", "eq", segment.name) | first %}
    {% set stored = (
        store.current.get(source) or outstage.starting_point(store, [object] + sharers, source, given_layout)
    ) %}
    {% set segments = run.settings.segments.values() | selectattr(
        "name", "in", sharers | rejectattr("is_retired") | map(attribute="segment") | list
    ) | list %}
    {% set readings = [] %}
    {% for each in segments %} {% do readings.append(outstage.setting_of(each.stage_holds, name)) %} {% endfor %}

    {% set is_reset, key_names = name in request.reset, given_layout.key_fields | map(attribute="folded") | sort %}
    {% set keeps_history = (
        stored and stored.exists and not is_reset and "all" not in readings and given_layout.load_mode != "full"
        and stored.has_client_id == given_layout.has_client_id
    ) %}
    {% set readers = store.readers.get(stored.snapshot_name, []) if stored and stored.source == source else [] %}
    {% set hidden = outstage.hidden_by_all(run, sharers + readers, key_names) %}
    {% set layout = dict(
        given_layout,
        fields=given_layout.fields | rejectattr("folded", "in", hidden) | list,
        order=outstage.version_order(given_layout, outstage.orders_of(segments, name) | first | default([])),
        has_global_keys=(
            name in segment.global_keys and given_layout.has_client_id and given_layout.load_mode == "upsert"
        ),
    ) %}
    {% set form = {
        "source": source,
        "has_client_id": layout.has_client_id,
        "load_mode": layout.load_mode,
        "time_type": layout.time_type,
        "key_names": tojson(key_names),
        "shape_hash": outstage.shape_of(layout.fields).shape_hash,
    } %}
    {% set old_fields = (
        outstage.renamed_fields(stored, segments, name, given_layout.fields) if stored.field_names else []
    ) %}
    {% set old_key = old_fields | selectattr("stored_as", "in", fromjson(stored.key_names or "[]")) %}
    {% set once_hidden = fromjson(stored.hidden_names) if keeps_history else [] %}
    {% for old_name in once_hidden | list %}
        {% do once_hidden.extend(outstage.later_names(segments, name, old_name)) %}
    {% endfor %}
    {% set overlaps = segments | map(attribute="overlap_minutes") | list %}
    {% set is_bounded = (
        keeps_history and none not in readings + overlaps and not (request.is_full or layout.has_global_keys)
    ) %}
    {{ return({
        "object": object,
        "sharers": sharers,
        "readers": readers,
        "segments": segments,
        "layout": layout,
        "description": dict(
            form,
            table_name=layout.table_name,
            object_name=name,
            hidden_names=tojson((hidden + once_hidden) | unique | sort),
        ),
        "stored": stored,
        "old_fields": old_fields,
        "has_same_key": not stored.key_names or old_key | map(attribute="folded") | sort == key_names,
        "once_hidden": once_hidden,
        "is_in_place": (
            stored and stored.exists and stored.is_current and not is_reset and dict(stored, **form) == stored
        ),
        "is_reset": is_reset,
        "is_full": request.is_full,
        "holds_all": "all" in readings,
        "keeps_history": keeps_history,
        "undecided_segment": (
            segments[readings.index(none)].name
            if keeps_history and none in readings and not outstage.is_accepted(run, name)
            else none
        ),
        "is_withdrawn": (
            sharers + (store.readers.get(stored.snapshot_name, []) if stored and not object.snapshot_name else [])
        ) | selectattr("is_withdrawn") | list | length > 0,
        "overlap_minutes": overlaps | max if is_bounded else none,
    }) }}
{% endmacro %}

{# Reads the change, judges it and writes it. Returns its `findings`, and the `snapshot` unless they stop the object. #}
{% macro load_snapshot(run, load) %}
    {% set read = outstage.read_slices(run, load) if load.is_in_place else outstage.read_whole(run, load) %}
    {% if not read %} {{ return({"findings": [], "snapshot": load.stored}) }} {% endif %}
    {% set faulty = outstage.fetch(
        "select distinct x__client_id from " ~ read.incoming ~ " where " ~ outstage.is_faulty(load.layout)
    ).rows | map("first") | list %}
    {% set findings = [] %}
    {% if faulty %}
        {% set problems = outstage.check([outstage.row_problems(read.incoming, load.layout)]) %}
        {% if not outstage.can_leave_out(load, read, faulty) %} {{ return({"findings": problems}) }} {% endif %}
        {% set problem = dict(problems[0], message=outstage.problem_list(problems)) %}
        {% for client_id in faulty %} {% do findings.append(dict(problem, client_id=client_id)) %} {% endfor %}
        {% set read = outstage.leave_out(run, read, faulty) %}
    {% endif %}

    {% set change = outstage.find_change(run, load, read) %}
    {% do findings.extend(outstage.judge_change(run, load, change)) %}
    {% set held = outstage.problems_among(findings) | map(attribute="client_id", default=none) | list %}
    {% if held and not outstage.can_leave_out(load, read, held) %}
        {% set of_object = [] %}
        {% for each in findings | unique(attribute="message", case_sensitive=true) %}
            {% do of_object.append(dict(each, client_id=none)) %}
        {% endfor %}
        {{ return({"findings": of_object}) }}
    {% endif %}
    {% set change = outstage.leave_out(run, change, held) if held else change %}
    {{ return({"findings": findings, "snapshot": outstage.write_change(run, load, change)}) }}
{% endmacro %}

{# The statements that point the object at the snapshot, in its segment's fields, and end the sharers' withdrawal. #}
{% macro show_snapshot(run, load, snapshot) %}
    {% set object, layout = load.object, load.layout %}
    {% set shown = layout.fields | rejectattr("folded", "in", outstage.hidden_by_all(run, [object], [])) | list %}
    {% set statements = [] %}
    {% if (object.snapshot_name, object.shape_hash) != (snapshot.snapshot_name, outstage.shape_of(shown).shape_hash) %}
        {% do statements.append(outstage.point_object(run, object, snapshot, shown)) %}
        {% if object.snapshot_name %}
            {% do statements.append(outstage.release_snapshots(run, outstage.of_snapshot(object))) %}
        {% endif %}
    {% endif %}
    {% for each in (load.sharers + load.readers) | selectattr("is_withdrawn") %}
        {% set hold = {"code": "withdrawn", "subject": each.segment ~ "/" ~ each.table_name} %}
        {% if each in load.sharers or each.segment not in run.settings.segments %}
            {% do statements.append(outstage.delete_where(run.state.holds, outstage.matching(hold))) %}
        {% endif %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}
