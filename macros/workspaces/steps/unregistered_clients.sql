{# Client IDs that have rows, and no live workspace in any segment. #}
{% macro unregistered_clients(slices, objects, workspaces) %}
    select objects.segment, objects.object_name, slices.client_id, max(slices.row_count) as row_count
    from {{ slices }} as slices
    inner join {{ objects }} as objects on slices.snapshot_name = objects.snapshot_name
    left join {{ workspaces }} as workspaces on slices.client_id = workspaces.client_id and not workspaces.is_retired
    where objects.has_client_id and not objects.is_retired and slices.row_count > 0 and workspaces.client_id is null
    group by objects.segment, objects.object_name, slices.client_id
{% endmacro %}
