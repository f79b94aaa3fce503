{# What happens to each valid row: inserted, updated, unchanged, duplicate or conflicting_duplicate. #}
{% macro row_outcomes(identified_rows, duplicate_rows, matched_rows) %}
    select
        identified_rows.*,
        matched_rows.stored_dataset,
        matched_rows.stored_time,
        matched_rows.stored_value,
        matched_rows.is_other_row,
        case
            when duplicate_rows.reason is not null
            then duplicate_rows.reason
            when matched_rows.is_unchanged
            then 'unchanged'
            when not matched_rows.is_unchanged
            then 'updated'
            else 'inserted'
        end as outcome
    from {{ identified_rows }} as identified_rows
    left join {{ duplicate_rows }} as duplicate_rows on identified_rows.row_position = duplicate_rows.row_position
    left join {{ matched_rows }} as matched_rows on identified_rows.row_position = matched_rows.row_position
{% endmacro %}
