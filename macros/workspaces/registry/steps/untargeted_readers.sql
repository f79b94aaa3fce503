{# A rule for a segment without `targets`: every dbt target, a developer's too, would grant customers its schemas. #}
{% macro untargeted_readers(registry, segment_name) %}
    select
        'targets_required' as code,
        segment as subject,
        {{ outstage.say(
            "the workspace {id} has a reader_role or a snowflake_share, which any dbt target would grant, a"
            ~ " developer's too. List those that may publish in outstage_segments.{segment}.targets, such as [prod].",
            id="min(workspace_id)",
        ) }} as message
    from {{ registry }} as registry
    where segment = {{ outstage.literal(segment_name) }} and coalesce(reader_role, snowflake_share) is not null
    group by segment
{% endmacro %}
