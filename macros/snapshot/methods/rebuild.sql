{#
    A new shape gets a new snapshot table, and the state moves to it in one transaction. Workspace views keep reading
    the old one until each is republished. Where history is kept, the change has its `old_fields`.
#}
{% macro read_rebuild(run, load) %}
    {% set incoming = outstage.read_incoming(run, load, outstage.stage_rows(load.relation, load.layout)) %}
    {% set change, old = dict(incoming), none %}
    {% if load.keeps_history %}
        {# Not from outstage_fields, which a restored backup may have left behind the snapshot. #}
        {% set old_fields = outstage.snapshot_fields(run, load.snapshot_name) %}
        {% set old = {
            "rows": outstage.nested(
                outstage.reshaped_history(outstage.private_table(run, load.snapshot_name), old_fields, load.layout)
            ),
            "names": old_fields | map(attribute="name") | map("lower") | list,
            "load_mode": load.stored_mode,
        } %}
        {% do change.update(old_fields=old_fields, old_rows=old.rows if load.stored_mode == "upsert" else none) %}
    {% endif %}
    {{ return(dict(change, new_rows=outstage.nested(outstage.rebuilt_rows(incoming.rows, old, load.layout)))) }}
{% endmacro %}

{# Once x__timestamp has become a date, a stored 10:00 would outrank every later edit of that day. #}
{% macro has_finer_history(run, load) %}
    {% if load.method != "increment" or not load.layout.coarse_time_type %} {{ return(false) }} {% endif %}
    {{ return(outstage.has_rows(
        outstage.private_table(run, load.snapshot_name), "x__timestamp <> " ~ outstage.coarsened_time(load.layout)
    )) }}
{% endmacro %}

{% macro write_rebuild(run, load, change) %}
    {% set version = outstage.claim_snapshot(run, load, load.catalog) %}
    {% if run.dry_run %}
        {% set snapshot = outstage.store(run, "copy_of_snapshot", "select * from " ~ change.new_rows ~ " as rebuilt") %}
    {% else %}
        {% set snapshot = outstage.private_table(run, version.snapshot_name) %}
        {% set rows = outstage.as_stored(snapshot, change.new_rows) %}
        {% do outstage.casting_history(
            run, load, change, outstage.send, outstage.create_table(snapshot, rows, "create or replace table")
        ) %}
    {% endif %}

    {% set shape = dict(
        version,
        has_client_id=load.has_client_id,
        has_global_keys=load.has_global_keys,
        load_mode=load.load_mode,
        shape_hash=outstage.shape_hash(load.layout),
    ) %}
    {% set move_state = outstage.update_where(run.state.objects, shape, outstage.of_object(load)) %}
    {{ return([move_state] + outstage.measure_slices(run, load, snapshot, load.layout.fields)) }}
{% endmacro %}

{# Calls a macro whose SQL may cast the history, and says what to do if a value does not fit. #}
{% macro casting_history(run, load, change, action, argument, is_check=false) %}
    {% set outcome = outstage.attempt(run, action, [argument]) %}
    {% if outcome.error and change.old_fields %}
        {% set advice = (
            " If its history does not fit a new type, restore the type or discard the history:"
            ~ " outstage run {0} --reset {1}"
            ~ (" . To cast it unchecked: outstage run {0} --accept {1}" if is_check else "")
        ) %}
        {% do outstage.fail(outcome.error ~ advice.format(load.segment, load.object_name)) %}
    {% elif outcome.error %} {% do outstage.fail(outcome.error) %}
    {% endif %}
    {{ return(outcome.result) }}
{% endmacro %}
