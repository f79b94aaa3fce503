{#
    The fingerprint of what each of `held_tables` really holds: a view its slice, and a table what `scanned_tables`
    found in it.
#}
{% macro remeasured_tables(held_tables, slices, scanned_tables, object) %}
    select
        held.schema_name,
        held.table_name,
        {{ outstage.literal(object.stored_shape ~ "/") }} || coalesce(
            case when held.load_as = 'view' then slices.fingerprint else scanned.fingerprint end, '0'
        ) as fingerprint
    from {{ held_tables }} as held
    cross join (select {{ outstage.literal(object.stored_has_client_id) }} as has_client_id) as stored_object
    left join {{ slices }} as slices on slices.client_id = {{ outstage.slice_of("held", "stored_object") }}
    left join {{ scanned_tables }} as scanned on held.schema_name = scanned.schema_name
{% endmacro %}
