{# The dataset's `record`, with the window's rows, those with their own ID, and the bytes of wide dimension texts. #}
{% macro window_counts(window_rows, record, straddling_ids) %}
    select
        *,
        {% if straddling_ids %} (select count(*) from ({{ straddling_ids }}) as ids)
        {% else %} 0
        {% endif %} as straddling_count
    from
        (
            select
                count(*) as row_count,
                count(own_id) as own_id_count,
                coalesce(sum({{ outstage.wide_bytes() }}), 0) as wide_bytes
            from {{ window_rows }} as window_rows
        ) as of_rows
    cross join {{ record }} as of_dataset
{% endmacro %}
