{# Under load_as: none a workspace's table is its file, so that says how the table's load went. #}
{% macro file_table_results(load_results, manifest_results, files) %}
    select
        results.schema_name,
        results.table_name,
        case when coalesce(results.message, manifests.message) is null then 'Success' else 'Fail' end as status,
        coalesce(results.message, manifests.message) as message,
        coalesce(listed.has_unreported_change, false) as updated,
        listed.row_count
    from {{ load_results }} as results
    inner join
        {{ manifest_results }} as manifests
        on {{ outstage.agreeing("results", "manifests", ["run_id", "schema_name"]) }}
    left join
        {{ files }} as listed
        on {{ outstage.agreeing("manifests", "listed", ["location", "manifest_sha256"]) }}
        and results.table_name = listed.table_name
        and manifests.message is null
    where results.table_name <> manifests.table_name
{% endmacro %}
