{# The wide dimension texts as ranges of set_id, each with about `batch_bytes` of them. #}
{% macro wide_batches(texts, batch_bytes) %}
    with
        placed as (
            select set_id, sum({{ outstage.wide_bytes() }}) over (order by set_id) as bytes_so_far
            from {{ texts }} as texts
            where {{ outstage.wide_bytes() }} > 0
        )

    select min(set_id) as first_id, max(set_id) as last_id
    from placed
    group by ceil(bytes_so_far / {{ batch_bytes }})
{% endmacro %}
