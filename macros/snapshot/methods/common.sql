{# The object's rows in its snapshot's shape, as a relation. `condition` is on the stage's own columns. #}
{% macro staged_rows(load, condition=none) %}
    {% set relation = outstage.rows_where(load.relation, condition) if condition else load.relation %}
    {{ return(outstage.nested(outstage.stage_rows(relation, load.layout))) }}
{% endmacro %}

{# The rules run on this copy, so a stage that changes meanwhile cannot slip a row past them. #}
{% macro read_incoming(run, load, select) %}
    {{ return(outstage.check_incoming(run, load, outstage.store(run, "incoming_rows", select))) }}
{% endmacro %}

{#
    A rule takes longer to plan than a small object takes to load, so the rules run only if a glance finds cause. The
    same glance says which of `questions`, {name: relation}, have any row. Their names come back as `answers`.
#}
{% macro check_incoming(run, load, rows, questions={}) %}
    {% set layout = load.layout %}
    {% set asked = dict(questions, faulty=outstage.rows_where(rows, outstage.is_faulty(layout))) %}
    {% set snapshot = load.snapshot_name and outstage.private_table(run, load.snapshot_name) %}
    {% if load.method == "increment" and load.load_mode == "upsert" %}
        {% do asked.update(ahead=outstage.future_versions(snapshot, run.now)) %}
    {% endif %}
    {% set answers = outstage.fetch(outstage.which_have_rows(asked)).rows | map("first") | list %}
    {% set problems = outstage.check({"problem": outstage.row_problems(rows, layout)}) if "faulty" in answers else [] %}
    {% set warnings = outstage.check(
        {"warning": outstage.outranked_rows(rows, snapshot, layout, load.segment, run.now)}
    ) if "ahead" in answers else [] %}
    {{ return({"rows": rows, "problems": problems, "warnings": warnings, "answers": answers}) }}
{% endmacro %}

{# The x__client_id of at most `limit` rows of a select, or none if it has more. #}
{% macro few_clients(select, limit) %}
    {% set rows = outstage.fetch("select x__client_id from (" ~ select ~ ") as clients limit " ~ (limit + 1)).rows %}
    {{ return(rows | map("first") | list if rows | length <= limit else none) }}
{% endmacro %}

{#
    Text to follow a condition that admits only these clients' rows of a snapshot, as `alias`. It repeats them as
    literals, since Snowflake skips no data for a subquery. A literal cannot hold a NUL.
#}
{% macro and_of_clients(snapshot, client_ids, alias=none) %}
    {% if not client_ids or client_ids | length > 200 or "\x00" in client_ids | join %} {{ return("") }} {% endif %}
    {% set column = (alias ~ "." if alias else "") ~ "x__client_id" %}
    {{ return(" and " ~ outstage.is_in(column, client_ids) ~ outstage.and_in_buckets(snapshot, client_ids)) }}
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

{#
    Measures, from what the snapshot really holds, the slices of the clients in `changed`, or of all. `client_ids` may
    list the same clients.
#}
{% macro measure_slices(run, load, snapshot, fields, changed=none, client_ids=none) %}
    {% set among = " in (select x__client_id from " ~ changed ~ " as changed)" %}
    {% set of_changed = "x__client_id" ~ among ~ outstage.and_of_clients(snapshot, client_ids) %}
    {% set rows = outstage.rows_where(snapshot, of_changed) if changed else snapshot %}
    {{ return([
        outstage.delete_where(
            run.state.slices, outstage.of_object(load) ~ (" and client_id" ~ among if changed else "")
        ),
        outstage.insert_select(
            run.state.slices, outstage.state_columns("slices"), outstage.slice_measures(rows, fields, load, run.now)
        ),
    ]) }}
{% endmacro %}
