{# One row for each message, since one fault often fails a table in every workspace. #}
{% macro table_failures(failing_tables, segment_name, limit) %}
    select
        min(workspace_id || '/' || table_name) as name,
        count(*) as part_count,
        message,
        min(subject) as subject,
        {{ outstage.any_row("is_held") }} as is_held
    from {{ failing_tables }} as failing
    where segment = {{ outstage.literal(segment_name) }}
    group by message
    order by part_count desc, name
    limit {{ limit }}
{% endmacro %}
