{# The rules run on this copy, so a stage that changes meanwhile cannot slip a row past them. #}
{% macro read_incoming(run, load, select) %}
    {% set rows = outstage.store(run, "incoming_rows", select) %}
    {% set rules = {"problem": outstage.row_problems(rows, load.layout)} %}
    {% if load.method == "increment" and load.load_mode == "upsert" %}
        {% do rules.update(warning=outstage.outranked_rows(
            rows, outstage.private_table(run, load.snapshot_name), load.layout, load.segment, run.now
        )) %}
    {% endif %}
    {% set findings = dict(outstage.check(rules) | groupby("topic")) %}
    {{ return({"rows": rows, "problems": findings.get("problem", []), "warnings": findings.get("warning", [])}) }}
{% endmacro %}

{% macro writable_snapshot(run, load) %}
    {% set snapshot = outstage.private_table(run, load.snapshot_name) %}
    {% set rows = outstage.without_bucket(snapshot) %}
    {{ return(outstage.store(run, "copy_of_snapshot", "select * from " ~ rows) if run.dry_run else snapshot) }}
{% endmacro %}

{% macro append_rows(snapshot, layout, rows) %}
    {% set columns = outstage.control_columns() + layout.fields | map(attribute="sql") | list %}
    {% set listed = "(select " ~ columns | join(", ") ~ " from " ~ rows ~ " as appended)" %}
    insert into {{ snapshot }} ({{ (columns + outstage.bucket_columns(snapshot)) | join(", ") }})
    {{ outstage.as_stored(snapshot, listed) }}
{% endmacro %}

{% macro slices_of(run, load) %}
    {{ return(outstage.rows_where(run.state.slices, outstage.of_object(load))) }}
{% endmacro %}

{# Measures, from what the snapshot really holds, the slices of the clients in `changed`, or of all. #}
{% macro measure_slices(run, load, snapshot, fields, changed=none) %}
    {% set among = " in (select x__client_id from " ~ changed ~ ")" %}
    {% set rows = outstage.rows_where(snapshot, "x__client_id" ~ among) if changed else snapshot %}
    {{ return([
        outstage.delete_where(
            run.state.slices, outstage.of_object(load) ~ (" and client_id" ~ among if changed else "")
        ),
        outstage.insert_select(
            run.state.slices, outstage.state_columns("slices"), outstage.slice_measures(rows, fields, load, run.now)
        ),
    ]) }}
{% endmacro %}
