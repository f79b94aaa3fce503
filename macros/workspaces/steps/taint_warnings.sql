{# A rule: files still hold what was hidden, erased or lost with a descendant. #}
{% macro taint_warnings(files, locations, segment_name) %}
    with
        items as (
            select target_name as topic, location as item
            from {{ locations }} as locations
            where
                segment = {{ outstage.literal(segment_name) }}
                and location in (select location from {{ files }} as files where is_tainted)
        )

    select
        'tainted_files' as code,
        {{ outstage.literal(segment_name) }} as subject,
        {{ outstage.say(
            "Files may still hold what was hidden, erased or lost with a descendant: {first_few}."
            ~ " To delete them: outstage run --target {topic}"
        ) }} as message
    from ({{ outstage.first_few("items") }}) as listed
{% endmacro %}
