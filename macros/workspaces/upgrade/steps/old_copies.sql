{#
    What the copies of formats 1 and 2 were made from, where that can be told. They had their owner's entitlement,
    unless they were emptied, and a table had the object's fields if its fingerprint has that shape.
#}
{% macro old_copies(compared_copies, entitlements) %}
    select
        copies.copy_id,
        coalesce(
            made_slices,
            case when copies.is_owners and entitled.has_client_id then entitled.slice_ids end,
            copies.slice_ids
        ) as slice_ids,
        coalesce(
            made_fields, case when split_part(made_fingerprint, '/', 1) = copies.shape_hash then copies.field_names end
        ) as field_names
    from {{ compared_copies }} as copies
    left join
        {{ entitlements }} as entitled on {{ outstage.agreeing("copies", "entitled", ["schema_name", "table_name"]) }}
    where made_slices is null or made_fields is null
{% endmacro %}
