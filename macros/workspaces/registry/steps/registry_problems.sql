{#
    A rule: what is wrong within a segment's own registry. The subject is the segment, which it stops before any write.
#}
{% macro registry_problems(registry, segments, lifecycle, engine) %}
    {% set has_text_ids = "segment in (select segment from segments where has_text_ids)" %}
    {% set is_printable = outstage.matches("client_id", "[^[:cntrl:]\u0080-\u009f]{1,255}") %}
    {% set pair = {"one": "min(workspace_id)", "other": "max(workspace_id)"} %}
    with
        registry as (select * from {{ registry }} as given_registry),

        segments as (select * from {{ segments }} as given_segments),

        repeated_shares as (
            select snowflake_share, min(workspace_id) as one_workspace, max(workspace_id) as other_workspace
            from registry
            where snowflake_share is not null
            group by snowflake_share
            having count(distinct lower(workspace_id)) > 1
        )

    select {{ outstage.finding("unreadable_registry", "segment", error="read_error") }}
    from segments
    where read_error is not null

    union all

    select {{ outstage.finding("empty_registry", "segment") }}
    from segments
    where read_error is null and segment not in (select segment from registry)

    union all

    select {{ outstage.finding("invalid_client_id", "segment", id="client_id") }}
    from registry
    where not {{ outstage.is_plain_id("client_id") }} and not {{ has_text_ids }}

    union all

    select {{ outstage.finding("unprintable_client_id", "segment", id="client_id") }}
    from registry
    where (not {{ is_printable }} or trim(client_id) = '') and {{ has_text_ids }}

    union all

    select {{ outstage.finding("invalid_workspace_id", "segment", id="workspace_id") }}
    from registry
    where
        not {{ outstage.is_plain_id("workspace_id") }}
        and ((workspace_id is distinct from client_id) or {{ has_text_ids }})

    union all

    select
        {{ outstage.finding(
            "repeated_workspace_id", "segment", id="max(workspace_id)", one="min(client_id)",
            other="nullif(max(client_id), min(client_id))",
        ) }}
    from registry
    group by segment, lower(workspace_id)
    having count(*) > 1

    union all

    select {{ outstage.finding("repeated_client_id", "segment", id="client_id", **pair) }}
    from registry
    where client_id is not null
    group by segment, client_id
    having count(distinct lower(workspace_id)) > 1

    union all

    select {{ outstage.finding("repeated_schema", "segment", schema="schema_name", **pair) }}
    from registry
    group by segment, schema_name
    having count(distinct lower(workspace_id)) > 1

    union all

    select
        {{ outstage.finding(
            "long_schema_name", "segment", id="workspace_id", most=outstage.literal(engine.name_limit)
        ) }}
    from registry
    where length(schema_name) > {{ outstage.literal(engine.name_limit) }}

    union all

    select {{ outstage.finding("invalid_reader_role", "segment", id="workspace_id") }}
    from registry
    where given_role is not null and reader_role is null

    union all

    select {{ outstage.finding("invalid_share", "segment", id="workspace_id") }}
    from registry
    where given_share is not null and snowflake_share is null

    {% for reader in ["reader_role", "snowflake_share"] if engine.unsendable_names %}
        union all

        select {{ outstage.finding("unsendable_name", "segment", noun="'the " ~ reader ~ "'", name=reader) }}
        from registry
        where {{ outstage.matches(reader, engine.unsendable_names) }}
    {% endfor %}

    union all

    select distinct
        {{ outstage.finding(
            "repeated_share", "segment", share="registry.snowflake_share", one="one_workspace", other="other_workspace"
        ) }}
    from registry
    inner join repeated_shares on registry.snowflake_share = repeated_shares.snowflake_share

    union all

    select {{ outstage.finding("conflicting_lifecycle", "segment", id="min(workspace_id)") }}
    from {{ lifecycle }} as lifecycle
    where workspace_id is not null
    group by segment, lower(workspace_id)
    having count(distinct lifecycle.client_id) > 1
{% endmacro %}
