{# Reads every live workspace table, and returns a finding for each that is not its client's slice of the snapshot. #}
{% macro audit_workspaces(run) %}
    {% set state = outstage.read_only_state(run, outstage.inspect_state(run), []) %}
    {% set reader = dict(run, state=state) %}
    {% set catalog, findings = outstage.read_catalog(reader), [] %}
    {% set segments = run.settings.segments | reject("in", outstage.segments_with(run, "load_as", "none")) | list %}
    {% for object in outstage.query(
        outstage.stored_objects(state.objects, catalog, run.home[1])
    ) if object.has_snapshot and not object.is_retired and object.segment in segments %}
        {% set fields = outstage.snapshot_fields(run, object.snapshot_name) %}
        {% set snapshot = outstage.private_table(run, object.snapshot_name) %}
        {% set expected = outstage.store(
            run,
            "expected_tables",
            outstage.expected_tables(
                outstage.slices_now(reader), outstage.descendants_now(reader), catalog, snapshot, object, fields
            ),
        ) %}
        {% do findings.extend(
            outstage.query(outstage.workspace_mismatches(expected, outstage.scan_workspaces(run, expected, fields)))
        ) %}
    {% endfor %}
    {% do outstage.drop_work_tables(run) %}
    {{ return(findings) }}
{% endmacro %}

{# The fingerprint of each expected table that exists, as a relation. Each statement scans up to 100 of them. #}
{% macro scan_workspaces(run, expected, fields) %}
    {% set fingerprint, scanned = outstage.fingerprint(fields, "true"), [] %}
    {% set batch_size = [[100000 // fingerprint | length, 1] | max, 100] | min %}
    {% for batch in outstage.query(
        "select schema_name, identifier from " ~ expected ~ " as expected where identifier is not null"
    ) | batch(batch_size) %}
        {% set scans %}
            {% for row in batch %}
                select {{ outstage.literal(row.schema_name) }} as schema_name, {{ fingerprint }} as fingerprint
                from {{ outstage.workspace_table(run, row) }}
                {{ "union all" if not loop.last }}
            {% endfor %}
        {% endset %}
        {% do scanned.extend(outstage.fetch(scans).rows | map("list")) %}
    {% endfor %}
    {{ return(outstage.load_rows(run, "scanned_tables", {"schema_name": "text", "fingerprint": "text"}, scanned)) }}
{% endmacro %}
