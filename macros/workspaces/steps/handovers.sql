{#
    A rule: a workspace has a place that was another client's. The subject is its ID, and `schema` one that must wait:
    its own and, if its client is new, each ancestor's.
#}
{% macro handovers(wanted_tables, workspaces, places, descendants, holds, segment_name) %}
    with
        passing as (
            select workspaces.workspace_id, workspaces.schema_name, places.client_id, places.place, holds.cause
            from {{ holds }} as holds
            inner join {{ places }} as places on holds.subject = places.place and holds.cause <> places.client_id
            inner join
                {{ workspaces }} as workspaces
                on places.schema_name = workspaces.schema_name
                and places.client_id = {{ outstage.customer_of("workspaces") }}
            where
                holds.code = 'handover'
                and not (places.is_retired or workspaces.is_retired)
                and workspaces.segment = {{ outstage.literal(segment_name) }}
        ),

        waiting as (
            select *, schema_name as waiting_schema
            from passing
            union all
            select passing.*, descendants.schema_name
            from passing
            inner join {{ descendants }} as descendants on passing.client_id = descendants.client_id
            where place = 'schema ' || passing.schema_name
        )

    select
        {{ outstage.finding(
            "handover", "workspace_id", place="place", old="cause", new="client_id", schema="waiting_schema"
        ) }}
    from waiting
    where waiting_schema in (select schema_name from {{ wanted_tables }} as wanted)
{% endmacro %}
