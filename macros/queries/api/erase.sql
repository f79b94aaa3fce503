{% macro api_search_erasure(run, client_id, object_name, conditions) %}
    {{ return(outstage.search_erasure(run, client_id, object_name, conditions)) }}
{% endmacro %}

{% macro api_erase(run, search) %} {{ return(outstage.erase(run, search)) }} {% endmacro %}

{# The tables, views and locations that hold more than they are entitled to. #}
{% macro api_narrowed_places(run) %}
    {% set select = "select distinct place from " ~ outstage.copies_now(run) ~ " as copies where is_narrowed" %}
    {{ return(outstage.fetch(select).rows | map("first") | list) }}
{% endmacro %}

{# Whether the client has a live workspace, and whether it has anything for prune. #}
{% macro api_client_standing(run, client_id) %}
    {% set state, is_client = run.state, outstage.matching({"client_id": client_id}) %}
    {{ return({
        "is_live": outstage.has_rows(state.workspaces, is_client ~ " and not is_retired"),
        "has_leftovers": (
            outstage.has_rows(state.workspaces, is_client ~ " and is_retired")
            or outstage.has_rows(state.locations, is_client)
        ),
    }) }}
{% endmacro %}

{# The segments that have loaded each object. #}
{% macro api_loaded_objects(run) %}
    {% set segments = {} %}
    {% for object in outstage.read_store(run).objects if object.snapshot_name %}
        {% do segments.setdefault(object.object_name, []).append(object.segment) %}
    {% endfor %}
    {{ return(segments) }}
{% endmacro %}

{# Holds an object, which leaves no workspace entitled to its rows, and withdraws them. Returns what api_erase does. #}
{% macro api_withdraw_object(run, object_name) %}
    {% do outstage.record_settings(run) %}
    {% set copies %}
        select copy_id, segment, kind, place, is_retired, snapshot_name, made_rows as row_count
        from {{ outstage.copies_now(run) }} as copies
        where {{ outstage.matching({"object_name": object_name}) }} and (made_slices is distinct from '[]')
    {% endset %}
    {% set receipt = outstage.copy_receipt(outstage.store(run, "touched_copies", copies)) %}
    {% set holds = [] %}
    {% for object in outstage.read_store(run).namesakes[object_name] if not object.is_withdrawn %}
        {% do holds.append({
            "code": "withdrawn", "subject": object.segment ~ "/" ~ object.table_name, "since": run.now
        }) %}
    {% endfor %}
    {% do outstage.change_store(run, [outstage.insert_values(run.state.holds, holds)] if holds else []) %}
    {{ return(dict(outstage.apply_settings(run), receipt=receipt)) }}
{% endmacro %}
