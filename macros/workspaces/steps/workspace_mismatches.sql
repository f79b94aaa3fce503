{# A rule: a workspace's table is missing, or holds other rows than it should. An empty table's fingerprint is null. #}
{% macro workspace_mismatches(expected_tables, scanned_tables) %}
    select
        case when expected.identifier is null then 'missing_table' else 'altered_table' end as code,
        expected.workspace_id as subject,
        {{ outstage.say("{expected.workspace_id}/{expected.table_name}") }}
        || case when expected.identifier is null then ' is missing' else ' differs from its slice' end as message
    from {{ expected_tables }} as expected
    left join {{ scanned_tables }} as scanned on expected.schema_name = scanned.schema_name
    where expected.identifier is null or (expected.fingerprint is distinct from scanned.fingerprint)
    order by subject
{% endmacro %}
