{# The slices with rows that a segment's workspaces get, and that have no measure in the shape that it shows. #}
{% macro unmeasured_slices(objects, workspaces, slices) %}
    with
        owners as (
            select segment, client_id
            from {{ workspaces }} as workspaces
            union
            select segment, ''
            from {{ workspaces }} as workspaces
        )

    select objects.snapshot_name || '/' || objects.shape_hash as shape, slices.client_id
    from {{ objects }} as objects
    inner join {{ slices }} as slices on objects.snapshot_name = slices.snapshot_name and slices.row_count > 0
    inner join owners on objects.segment = owners.segment and slices.client_id = owners.client_id
    except
    select snapshot_name || '/' || shape_hash, client_id
    from {{ slices }} as slices
{% endmacro %}
