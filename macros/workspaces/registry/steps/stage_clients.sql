{#
    The clients that a segment's stage can reach: its own, and those of other segments that read the same objects. A
    workspace with no client ID counts as a client of its own.
#}
{% macro stage_clients(registry, stages, segment_name) %}
    with stages as (select * from {{ stages }} as given_stages)

    select registry.client_id
    from stages as own
    inner join stages as other on {{ outstage.agreeing("own", "other", ["database_name", "schema_name"]) }}
    inner join {{ registry }} as registry on other.segment = registry.segment
    where
        own.segment = {{ outstage.literal(segment_name) }}
        and left(own.prefix, length(other.prefix)) = left(other.prefix, length(own.prefix))
    group by registry.client_id, case when registry.client_id is null then registry.workspace_id end
{% endmacro %}
