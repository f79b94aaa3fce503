{# A rule: a workspace's table is missing, or holds other rows than it is entitled to. #}
{% macro table_mismatches(entitlements, scanned_tables) %}
    {% for code, condition in {
        "missing_table": "scanned.fingerprint is null",
        "altered_table": "expected.fingerprint <> expected.shape_hash || '/' || scanned.fingerprint",
    }.items() %}
        select {{ outstage.finding(code, "workspace_id", table="table_name") }}
        from {{ entitlements }} as expected
        left join {{ scanned_tables }} as scanned on expected.schema_name = scanned.schema_name
        where {{ condition }} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
