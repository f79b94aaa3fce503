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
    {{ return(outstage.store(run, "copy_of_snapshot", "select * from " ~ snapshot) if run.dry_run else snapshot) }}
{% endmacro %}

{# Sorted, so that reading one client's slice skips the others. #}
{% macro append_rows(snapshot, layout, rows) %}
    {% set columns = outstage.control_columns() + layout.fields | map(attribute="sql") | list %}
    {{ return(
        outstage.insert_select(snapshot, columns, "select * from " ~ rows ~ " as appended") ~ " order by x__client_id"
    ) }}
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
