{# For the audit: each live workspace's table of one object, and the fingerprint of the rows that it may see. #}
{% macro expected_tables(workspace_slices, descendants, catalog, snapshot, object, fields) %}
    with
        wanted as (
            select workspace_id, schema_name, table_name, identifier, slice_id, descendant_ids
            from {{ workspace_slices }} as offered
            where
                {{ outstage.matching({"segment": object.segment, "table_name": object.table_name}) }} and not is_retired
        ),

        {# All that have no descendants and the same slice are measured once. #}
        distinct_wants as (
            select distinct
                slice_id,
                case when descendant_ids is null then '' else schema_name end as schema_name,
                left(descendant_ids, 1) as descendant_ids
            from wanted
        ),

        measured as (
            select x__parent, x__own, {{ outstage.fingerprint(fields, "true") }} as x__fingerprint
            from
                (
                    select schema_name as x__parent, slice_id as x__own, x__slice
                    from ({{ outstage.granted_slices("distinct_wants", descendants) }}) as granted
                ) as wanted_slices
            inner join {{ snapshot }} as snapshot_rows on {{ outstage.is_visible("x__slice") }}
            group by x__parent, x__own
        )

    select
        wanted.workspace_id,
        wanted.schema_name,
        wanted.table_name,
        existing.identifier,
        measured.x__fingerprint as fingerprint
    from wanted
    left join
        measured
        on (wanted.slice_id is not distinct from measured.x__own)
        and case when wanted.descendant_ids is null then '' else wanted.schema_name end = measured.x__parent
    left join {{ catalog }} as existing on {{ outstage.agreeing("wanted", "existing", ["schema_name", "identifier"]) }}
{% endmacro %}
