{#
    The clients whose stage rows are not those of their last load, or with `is_full` all. Null stands for rows with
    none.
#}
{% macro changed_slices(stage_rows, slices, is_full) %}
    select coalesce(staged.x__client_id, slices.client_id) as client_id
    from ({{ outstage.stage_fingerprints(stage_rows) }}) as staged
    full join {{ slices }} as slices on staged.x__client_id = slices.client_id
    where
        {{ outstage.literal(is_full) }} or (coalesce(staged.fingerprint, '') is distinct from slices.stage_fingerprint)
{% endmacro %}

{#
    Each client's stage rows as one text, which also changes with their times and deletions. Weighing each row's moment
    by a part of its hash ties the two together, and spares a second hash of the row.
#}
{% macro stage_fingerprints(stage_rows) %}
    {% set microseconds = "coalesce(" ~ outstage.epoch_microseconds("x__timestamp") ~ ", -1)" %}
    {% set moment = microseconds ~ " * 2 + case when x__deleted then 1 else 0 end" %}
    {% set weight = "(" ~ outstage.typed("mod(x__hash, 2147483647)", "integer") ~ " * 2 + 1)" %}
    select
        x__client_id,
        {{ outstage.fingerprint("x__hash") }}
        || '/'
        || cast(sum({{ outstage.typed(moment, "wide_integer") }} * {{ weight }}) as varchar)
        || '/'
        || cast(coalesce(sum(x__nanoseconds * {{ weight }}), 0) as varchar) as fingerprint
    from {{ stage_rows }} as stage_rows
    group by x__client_id
{% endmacro %}
