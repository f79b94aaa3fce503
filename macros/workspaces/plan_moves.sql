{#
    Every segment's snapshot holds all clients' rows, but only since that segment began. So a client that is new to a
    segment brings its older history along: from the segments with the same stage, and from the one that its workspace
    came from if that has left the settings.
#}
{# The segments in which a client ID and a key mean the same as in this one, itself included. #}
{% macro same_stage(run, segment_name) %}
    {% set segment, names = run.settings.segments.get(segment_name), [segment_name] %}
    {% for name, other in run.settings.segments.items() if segment and name != segment_name %}
        {% if other.client_column == segment.client_column
            and outstage.stage_locations(other) == outstage.stage_locations(segment) %}
            {% do names.append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# The snapshots that may hold such history, as a relation. None unless a client awaits it. #}
{% macro history_sources(run, segment, stored_objects) %}
    {% if run.dry_run %} {{ return(outstage.no_rows(outstage.history_source_columns())) }} {% endif %}
    {{ return(outstage.nested(outstage.sources_of_history(
        stored_objects,
        outstage.arrivals(run, segment),
        outstage.same_stage(run, segment.name)[1:],
        run.settings.segments | list,
    ))) }}
{% endmacro %}

{% macro arrivals(run, segment) %}
    {{ return(outstage.rows_where(
        run.state.workspaces, outstage.matching({"segment": segment.name, "awaits_history": true})
    )) }}
{% endmacro %}

{# Follows the object's load, so that the snapshot has the stage's shape. It is safe to repeat. #}
{% macro carry_history(run, planned, sources) %}
    {% for source in sources if not planned.is_reset
        and (source.has_client_id, source.load_mode) == (planned.has_client_id, planned.load_mode) %}
        {% set stored = outstage.rows_where(run.state.objects, outstage.of_object(planned)) %}
        {% set load = dict(planned, **outstage.query("select snapshot_name from " ~ stored ~ " as stored")[0]) %}
        {% set fields = outstage.snapshot_fields(run, source.snapshot_name) %}
        {% set history = {
            "rows": outstage.nested(
                outstage.reshaped_history(outstage.private_table(run, source.snapshot_name), fields, load.layout)
            ),
            "names": fields | map(attribute="name") | map("lower") | list,
        } %}
        {% set slices = outstage.rows_where(
            outstage.arrivals(run, load.settings),
            "true" if source.is_same_stage else outstage.matching({"former_segment": source.segment}),
        ) if source.has_client_id else outstage.given_values("client_id", [""]) %}
        {% set missed = outstage.store(run, "missed_history", outstage.missed_history(
            history, outstage.private_table(run, load.snapshot_name), slices, load.layout
        )) %}
        {% if outstage.has_rows(missed) %}
            {% do outstage.transaction(
                outstage.write_increment(run, load, {"changed_rows": missed, "added_rows": missed})
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# The statement that commits with a load's results. An object that failed must still get its history. #}
{% macro settle_arrivals(run, segment, failures) %}
    {{ return(outstage.update_where(
        run.state.workspaces,
        {"awaits_history": false, "former_segment": none},
        outstage.matching({"segment": segment.name, "awaits_history": true})
        ~ " and not exists (select 1 from " ~ failures ~ " as failures where action = 'load')",
    )) }}
{% endmacro %}
