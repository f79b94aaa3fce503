{#
    A rule: what is wrong within a segment's own registry. The subject is the segment, which it stops before any write.
#}
{% macro registry_problems(registry, segments, lifecycle, name_limit) %}
    {% set has_text_ids = "segment in (select segment from segments where has_text_ids)" %}
    {% set is_printable = outstage.matches("client_id", "[^[:cntrl:]\u0080-\u009f]{1,255}") %}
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

    select 'unreadable_registry' as code, segment as subject, read_error as message
    from segments
    where read_error is not null

    union all

    select
        'empty_registry',
        segment,
        'the registry is empty, so nothing was loaded or retired. Add a workspace, or remove the segment.'
    from segments
    where read_error is null and segment not in (select segment from registry)

    union all

    select
        'invalid_client_id',
        segment,
        {{ outstage.say(
            "the client ID '{id}' is not 1 to 255 letters, digits and _. To allow any text, such as a UUID, give the"
            ~ " segment client_ids: text.",
            id=outstage.shortened("client_id"),
        ) }}
    from registry
    where not {{ outstage.is_plain_id("client_id") }} and not {{ has_text_ids }}

    union all

    select
        'invalid_client_id',
        segment,
        {{ outstage.say(
            "the client ID '{id}' is not 1 to 255 printable characters. Map it to a valid ID, in the stage too.",
            id=outstage.shortened(outstage.replace_matches("client_id", "[[:cntrl:]\u0080-\u009f]", "?")),
        ) }}
    from registry
    where (not {{ is_printable }} or trim(client_id) = '') and {{ has_text_ids }}

    union all

    select
        'invalid_workspace_id',
        segment,
        {{ outstage.say(
            "the workspace ID '{id}' is not 1 to 255 letters, digits and _. Rename it.",
            id=outstage.shortened("workspace_id"),
        ) }}
    from registry
    where
        not {{ outstage.is_plain_id("workspace_id") }}
        and ((workspace_id is distinct from client_id) or {{ has_text_ids }})

    union all

    select
        'repeated_workspace_id',
        segment,
        {{ outstage.say(
            "the workspace ID {id} is used twice, whatever the letter case. Give each client its own workspace_id.",
            id="max(workspace_id)",
        ) }} || case
            when count(distinct client_id) > 1
            then
                {{ outstage.say(
                    " The clients are '{one}' and '{other}'.", one="min(client_id)", other="max(client_id)"
                ) }}
            else ''
        end
    from registry
    group by segment, lower(workspace_id)
    having count(*) > 1

    union all

    select
        'repeated_client_id',
        segment,
        {{ outstage.say(
            "the client ID {client_id} belongs to both {one} and {other}. Keep one.",
            one="min(workspace_id)",
            other="max(workspace_id)",
        ) }}
    from registry
    where client_id is not null
    group by segment, client_id
    having count(distinct lower(workspace_id)) > 1

    union all

    select
        'repeated_schema',
        segment,
        {{ outstage.say(
            "{one} and {other} would share the schema {schema_name}."
            ~ " Make generate_schema_name use its custom schema name."
            ~ " If this target need not publish, give the segment targets: [prod].",
            one="min(workspace_id)",
            other="max(workspace_id)",
        ) }}
    from registry
    group by segment, schema_name
    having count(distinct lower(workspace_id)) > 1

    union all

    select
        'long_schema_name',
        segment,
        {{ outstage.say(
            "the schema of {id} would pass {limit} characters. Give it a shorter workspace_id.",
            id=outstage.shortened("workspace_id"),
            limit=outstage.literal(name_limit),
        ) }}
    from registry
    where length(schema_name) > {{ outstage.literal(name_limit) }}

    union all

    select
        'invalid_reader_role',
        segment,
        {{ outstage.say(
            "the reader_role of {workspace_id} is not a role name. Put double quotes around one with odd characters."
        ) }}
    from registry
    where given_role is not null and reader_role is null

    union all

    select 'unsendable_name', segment, {{ outstage.unsendable_message("the reader_role", "reader_role") }}
    from registry
    where {{ outstage.is_unsendable("reader_role") }}

    union all

    select
        'invalid_share',
        segment,
        {{ outstage.say(
            "the snowflake_share of {workspace_id} is not a share's name. Leave out the account, and put double quotes"
            ~ " around a name with odd characters."
        ) }}
    from registry
    where given_share is not null and snowflake_share is null

    union all

    select 'unsendable_name', segment, {{ outstage.unsendable_message("the snowflake_share", "snowflake_share") }}
    from registry
    where {{ outstage.is_unsendable("snowflake_share") }}

    union all

    select distinct
        'repeated_share',
        registry.segment,
        {{ outstage.say(
            "the share {registry.snowflake_share} is named by both {one_workspace} and {other_workspace}, whose"
            ~ " clients would see each other's rows. Give each a share of its own."
        ) }}
    from registry
    inner join repeated_shares on registry.snowflake_share = repeated_shares.snowflake_share

    union all

    select
        'conflicting_lifecycle',
        segment,
        {{ outstage.say("the life-cycle hierarchy gives {id} two client IDs. Keep one.", id="min(workspace_id)") }}
    from {{ lifecycle }} as lifecycle
    where workspace_id is not null
    group by segment, lower(workspace_id)
    having count(distinct client_id) > 1
{% endmacro %}
